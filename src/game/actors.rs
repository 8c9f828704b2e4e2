//! Making, finding, changing and removing actors.

use glam::{DMat2, DVec2};

use super::actor::{Actor, ActorId, Touch};
use super::body::{Body, BodyId, BodyKind};
use super::play::Game;
use crate::assets::{Error, limits, no_such};
use crate::level::{self, ItemKind};
use crate::world::Pose;

impl Game {
    /// The player, which can be read and changed like an actor, but not removed.
    pub fn player(&self) -> ActorId {
        self.id_of(BodyId::PLAYER)
    }

    /// Every actor. Those of the level come first, in its order, and a new one takes the place of
    /// one that was removed.
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.bodies.actors().map(|body| self.id_of(body))
    }

    /// The first actor with this name.
    pub fn find_actor(&self, name: &str) -> Option<ActorId> {
        self.actors().find(|&id| self.actor_name(id) == Some(name))
    }

    /// Its `name` in the level, which a copy has too. `None` also if it is not there.
    pub fn actor_name(&self, id: ActorId) -> Option<&str> {
        self.bodies[self.body_of(id).ok()?].name.as_deref()
    }

    /// An actor as it now is.
    ///
    /// # Errors
    /// If it has been removed, or is of another game.
    pub fn actor(&self, id: ActorId) -> Result<Actor, Error> {
        Ok(self.bodies[self.body_of(id)?].actor)
    }

    /// Changes an actor. A new pose has no path to it.
    ///
    /// # Errors
    /// If it is not there, a number is beyond its limit, the pose is of another world, or it would
    /// give a ball a velocity or make the player or a ball not solid. Nothing is then changed.
    pub fn change_actor(
        &mut self,
        id: ActorId,
        change: impl FnOnce(&mut Actor),
    ) -> Result<(), Error> {
        let (body, old) = (self.body_of(id)?, self.actor(id)?);
        let mut new = old;
        change(&mut new);
        new.must_be_sound()?;
        self.world().must_own(new.pose.room())?;
        match self.bodies[body].kind {
            BodyKind::Ball if new.velocity != DVec2::ZERO => {
                return Err(Error::new("a ball moves only when it is pushed; use an actor"));
            }
            BodyKind::Ball | BodyKind::Player if !new.solid => {
                return Err(Error::new("the player and balls are always solid"));
            }
            _ => {}
        }
        if new.facing != old.facing {
            new.facing = new.facing.normalize_or(old.facing);
        }
        self.bodies[body].actor = new;
        self.bodies[body].note_facing();
        if new.pose != old.pose {
            self.bodies[body].legs.clear();
            self.jumps += u64::from(body == BodyId::PLAYER);
        }
        if (new.pose, new.radius, new.solid) != (old.pose, old.radius, old.solid) {
            self.put(body, new.pose);
        }
        Ok(())
    }

    /// Adds an actor with no name, image or script.
    ///
    /// # Errors
    /// If a number is beyond its limit, the pose is of another world, or there are 20,000 already.
    pub fn spawn(&mut self, actor: Actor) -> Result<ActorId, Error> {
        actor.must_be_sound()?;
        let actor = Actor { facing: actor.facing.normalize_or(DVec2::X), ..actor };
        self.admit(actor.pose)?;
        let body = self.add(Body::new(BodyKind::Actor, actor), &level::Behaviour::default());
        Ok(self.id_of(body))
    }

    /// Adds a copy of the level's first actor with this name, as the level has it. Its scripts
    /// start with the next tick.
    ///
    /// # Errors
    /// If the level has no such actor, the pose is of another world, or there are 20,000 already.
    pub fn spawn_copy(&mut self, name: &str, pose: Pose) -> Result<ActorId, Error> {
        let Some(&(room, number)) = self.templates.get(name) else {
            return Err(no_such("actor", name, self.templates.keys().map(String::as_str)));
        };
        self.admit(pose)?;
        let body = self.add_typed(room, number, pose);
        Ok(self.id_of(body))
    }

    /// Takes an actor out of the game.
    ///
    /// # Errors
    /// If it is not there, or is the player or a ball.
    pub fn remove_actor(&mut self, id: ActorId) -> Result<(), Error> {
        let body = self.body_of(id)?;
        self.must_be_actor(body)?;
        self.bodies.remove(body);
        self.scripts.remove(body);
        self.rules.after_move(body, &self.bodies, &mut self.events);
        self.touches.forget(body);
        self.changes += 1;
        Ok(())
    }

    /// What actors and the player met in the last tick. For each, these are in order of kind and
    /// then of time.
    pub fn touches(&self) -> &[Touch] {
        &self.touched
    }

    pub(super) fn must_be_actor(&self, body: BodyId) -> Result<(), Error> {
        match self.bodies[body].kind {
            BodyKind::Actor => Ok(()),
            _ => Err(Error::new("the player and balls cannot be removed")),
        }
    }

    /// Those that are there from the start.
    pub(super) fn add_the_levels_actors(&mut self) {
        let world = self.world().clone();
        for (room, objects) in world.objects.iter().enumerate() {
            for (number, typed) in objects.actors.iter().enumerate().filter(|it| !it.1.template) {
                self.add_typed(room, number, world.place(room, typed.at, DMat2::IDENTITY));
            }
        }
    }

    fn add_typed(&mut self, room: usize, number: usize, pose: Pose) -> BodyId {
        let world = self.world().clone();
        let typed = &world.objects[room].actors[number];
        let plain = Body::new(BodyKind::Actor, Actor::of(typed, pose));
        let body = Body {
            name: typed.name.as_deref().map(Into::into),
            picture: typed.picture.0.clone(),
            lamp: typed.light.unwrap_or(plain.lamp),
            sound: typed.sound.clone().map(Box::new),
            item: world.items.in_room(ItemKind::Actor, room, number),
            ..plain
        };
        self.add(body, &typed.behaviour)
    }

    fn admit(&self, pose: Pose) -> Result<(), Error> {
        self.world().must_own(pose.room())?;
        match self.bodies.actor_count() < limits::ACTORS {
            true => Ok(()),
            false => Err(Error::new("this passes the limit of 20,000 actors at one time")),
        }
    }

    fn add(&mut self, body: Body, behaviour: &level::Behaviour) -> BodyId {
        let (pose, was_alone) = (body.pose, self.is_only_walking());
        let id = self.bodies.add(body);
        self.scripts.add(id, behaviour);
        self.rules.areas.make_room_for(id);
        if was_alone {
            self.put(BodyId::PLAYER, self.pose());
        }
        self.put(id, pose);
        id
    }

    pub(super) fn id_of(&self, body: BodyId) -> ActorId {
        ActorId { run: self.run, place: body.0, serial: self.bodies[body].serial }
    }

    pub(super) fn body_of(&self, id: ActorId) -> Result<BodyId, Error> {
        let body = BodyId(id.place);
        if id.run != self.run {
            Err(Error::new("that actor is of another game, or from before a restart"))
        } else if id.serial != self.bodies[body].serial || self.bodies[body].kind == BodyKind::Gone
        {
            Err(Error::new("that actor has been removed"))
        } else {
            Ok(body)
        }
    }
}
