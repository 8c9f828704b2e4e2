//! All the bodies of a game, and putting them in its world.

use std::ops::{Index, IndexMut};

use glam::{DAffine2, DMat2, DVec2};

use super::actor::Actor;
use super::body::{Body, BodyId, BodyKind, TICK};
use super::footprints::{Footprint, Footprints};
use crate::geometry::Bounds;
use crate::level::{ItemKind, Pictured};
use crate::space::sight::{Query, Sight};
use crate::world::{Pose, Purpose, World};

/// The wedges that unfolding one body may take, and that all of a level's may. The nearest are kept.
const BODY_BUDGET: usize = 20_000;
const LEVEL_BUDGET: usize = 2_000_000;
/// For an actor, whose margin gives way first.
const ACTOR_BUDGET: usize = 400;

/// A body as it was last put in the world. A crowd reads these out of order, so they are small.
#[derive(Clone, Copy, Default)]
pub(super) struct Placing {
    /// Changes whenever its footprints do.
    pub stamp: u64,
    pub radius: f64,
    pub is_solid: bool,
    pub is_actor: bool,
}

#[derive(Default)]
pub(crate) struct Bodies {
    /// The player, the balls and the pick-ups, each in the order of the level, and then the actors.
    all: Vec<Body>,
    balls: usize,
    first_actor: usize,
    /// Those before the actors that have an image.
    pictured: Vec<BodyId>,
    /// The places of actors that were removed.
    vacant: Vec<BodyId>,
    /// The last serial or stamp that was given out.
    count: u64,
    /// By body.
    placings: Vec<Placing>,
    /// Those with a path in this step.
    pub(super) moved: Vec<BodyId>,
    pub(super) footprints: Footprints,
    sight: Sight,
}

impl Bodies {
    /// The level's bodies but its actors. None has a footprint until it is put somewhere.
    pub(super) fn reset(&mut self, world: &World, start: Pose) {
        let body = |kind, pose, radius, color, picture: &Pictured| {
            let fps = picture.0.as_ref().map_or(0.0, |it| it.fps);
            let solid = kind != BodyKind::Pickup;
            let actor = Actor { radius, color, solid, fps, ..Actor::new(pose) };
            Body { picture: picture.0.clone(), ..Body::new(kind, actor) }
        };
        let typed = &world.player;
        let mut player = body(BodyKind::Player, start, typed.radius, typed.color, &typed.picture);
        (player.actor.speed, player.lamp) = (typed.speed, typed.light.unwrap_or(player.lamp));
        player.actor.light = player.lamp.strength;
        let old = std::mem::replace(&mut self.all, vec![player]);
        let place = |room, at| world.place(room, at, DMat2::IDENTITY);
        for (room, objects) in world.objects.iter().enumerate() {
            self.all.extend(objects.balls.iter().enumerate().map(|(number, it)| Body {
                item: world.items.in_room(ItemKind::Ball, room, number),
                ..body(BodyKind::Ball, place(room, it.at), it.radius, it.color, &it.picture)
            }));
        }
        self.balls = self.all.len() - 1;
        for (room, objects) in world.objects.iter().enumerate() {
            self.all.extend(objects.pickups.iter().enumerate().map(|(number, it)| Body {
                item: world.items.in_room(ItemKind::Pickup, room, number),
                ..body(BodyKind::Pickup, place(room, it.at), it.radius, it.color, &it.picture)
            }));
        }
        // Paths keep their memory, so that a walk which is made again allocates nothing.
        for (body, Body { mut legs, .. }) in self.all.iter_mut().zip(old) {
            legs.clear();
            body.legs = legs;
        }
        self.first_actor = self.all.len();
        self.pictured.clear();
        self.pictured.extend(self.ids().filter(|id| self.all[id.0].picture.is_some()));
        self.vacant.clear();
        self.moved.clear();
        self.footprints.clear();
    }

    /// An actor takes the place of the last that was removed. It has no footprint yet.
    pub(super) fn add(&mut self, body: Body) -> BodyId {
        self.count += 1;
        let body = Body { serial: self.count, ..body };
        let id = self.vacant.pop().unwrap_or(BodyId(self.all.len()));
        match self.all.get_mut(id.0) {
            Some(old) => *old = body,
            None => self.all.push(body),
        }
        id
    }

    pub(super) fn remove(&mut self, id: BodyId) {
        self.lift(id);
        self[id].kind = BodyKind::Gone;
        self[id].legs.clear();
        self.vacant.push(id);
    }

    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = BodyId> + use<> {
        (0..self.all.len()).map(BodyId)
    }

    pub(super) fn of_kind(&self, kind: BodyKind) -> impl Iterator<Item = BodyId> {
        self.ids().filter(move |&id| self[id].kind == kind)
    }

    pub fn balls(&self) -> &[Body] {
        &self.all[1..=self.balls]
    }

    /// The places that actors have or have had.
    pub(super) fn actor_places(&self) -> impl Iterator<Item = BodyId> + use<> {
        (self.first_actor..self.all.len()).map(BodyId)
    }

    pub fn actors(&self) -> impl Iterator<Item = BodyId> {
        self.actor_places().filter(|&id| self[id].kind == BodyKind::Actor)
    }

    pub(super) fn actor_count(&self) -> usize {
        self.all.len() - self.first_actor - self.vacant.len()
    }

    /// Takes each image on by a tick.
    pub(super) fn animate(&mut self) {
        self.all[..=self.balls].iter_mut().for_each(|body| body.is_turned = false);
        self.actor_places()
            .chain(self.pictured.iter().copied())
            .for_each(|id| self.all[id.0].animate());
    }

    /// Whether any has a velocity, or an image that changes while it stands.
    pub(super) fn any_moves(&self) -> bool {
        let is_there = |&id: &BodyId| self[id].solid || self.footprints.of(id).next().is_some();
        let mut all = self
            .pictured
            .iter()
            .copied()
            .filter(is_there)
            .chain(self.actors())
            .chain([BodyId::PLAYER]);
        all.any(|id| self[id].velocity != DVec2::ZERO || self[id].is_animated())
    }

    pub(super) fn forget_paths(&mut self) {
        for id in self.moved.drain(..).chain([BodyId::PLAYER]) {
            self.all[id.0].legs.clear();
        }
    }

    /// Differs for each body that the game has had since it began.
    pub(super) fn key(&self, body: BodyId) -> u64 {
        self[body].serial << 24 | body.0 as u64
    }

    pub(super) fn placing(&self, body: BodyId) -> Placing {
        self.placings[body.0]
    }

    pub(super) fn stamp(&self, body: BodyId) -> u64 {
        self.placings[body.0].stamp
    }

    /// Takes a body out of the world, so that nothing touches it. Gives the work, counted in wedges.
    pub(super) fn lift(&mut self, body: BodyId) -> usize {
        self.count += 1;
        let (Actor { radius, solid, .. }, is_actor) =
            (self[body].actor, self[body].kind == BodyKind::Actor);
        self.placings.resize(self.all.len(), Placing::default());
        self.placings[body.0] = Placing { stamp: self.count, radius, is_solid: solid, is_actor };
        self.footprints.remove(body) / 16
    }

    /// An actor's footprints have a margin, so that they last while it moves on. Gives the work.
    pub(super) fn put(&mut self, world: &World, id: BodyId, pose: Pose) -> usize {
        let (lifted, share) = (self.lift(id), LEVEL_BUDGET / self.all.len());
        let (body, sight) = (&mut self.all[id.0], &mut self.sight);
        let (radius, is_actor) = (body.radius, body.kind == BodyKind::Actor);
        let margin = if is_actor { radius.max(1.25 * body.velocity.length() * TICK) } else { 0.0 };
        let budget = share.clamp(16, if is_actor { ACTOR_BUDGET } else { BODY_BUDGET });
        // With all open, a footprint holds whatever the doors do.
        let (range, doors) = (DVec2::splat((radius + margin) * 1.125), &world.all_open);
        sight.unfold(world, Query { eye: pose, range, purpose: Purpose::Motion, doors, budget });
        let known = sight.horizon.map_or(margin, |horizon| (horizon - radius).max(radius / 2.0));
        (body.actor.pose, body.drift, body.margin) = (pose, DVec2::ZERO, margin.min(known));
        let reach = DVec2::splat(1.0 + body.margin / radius);
        for view in &sight.views {
            let (matrix, centre) = (view.frame.inverse() * radius, view.to_room(DVec2::ZERO));
            let to_room = DAffine2::from_mat2_translation(matrix, centre);
            let bounds = Bounds { min: -reach, max: reach }.mapped(&to_room);
            self.footprints.add(Footprint { body: id, room: view.room, to_room, bounds });
        }
        lifted + sight.wedges.len()
    }

    /// From the unit disc to where a footprint's body now lies in its room.
    pub(super) fn ellipse(&self, footprint: &Footprint) -> DAffine2 {
        let (body, DAffine2 { matrix2, translation }) = (&self[footprint.body], footprint.to_room);
        DAffine2 { matrix2, translation: translation + matrix2 * body.drift / body.radius }
    }
}

impl Index<BodyId> for Bodies {
    type Output = Body;

    fn index(&self, id: BodyId) -> &Body {
        &self.all[id.0]
    }
}

impl IndexMut<BodyId> for Bodies {
    fn index_mut(&mut self, id: BodyId) -> &mut Body {
        &mut self.all[id.0]
    }
}
