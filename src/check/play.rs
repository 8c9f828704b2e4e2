//! What any play of a level could come to, as keys and plates open its doors.
//!
//! Every doubt goes the player's way: a body fits through any gap and meets every demand, and a
//! plate stays pressed. So what is found to be shut away truly is.

use std::collections::HashMap;
use std::f64::consts::PI;

use glam::{DMat2, DVec2};

use crate::geometry::overlapped;
use crate::level::{Goal, Outline, Pickup, Plate};
use crate::space::sight::{Query, Sight};
use crate::world::{Flood, Pose, Purpose, World};

/// The wedges and sides of triangles that may be looked at, to find where a level's things lie.
const BUDGET: usize = 30_000_000;
const WEDGES_OF_A_BODY: usize = 20_000;
/// A body is touched only by one who can reach a point about half way from its rim to its centre.
const CORE: f64 = 0.55;
/// Of the polygon that stands for a disc.
const SIDES: u32 = 16;

#[derive(Clone, Copy)]
pub(super) enum Thing<'a> {
    Pickup(&'a Pickup),
    Plate(&'a Plate),
    Goal(&'a Goal),
    /// With the triangle of its centre.
    Ball(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Reached,
    /// Beyond this door, which never opens.
    Behind(usize),
    /// Whatever the doors do.
    Never,
}

pub(super) struct Placed<'a> {
    pub room: usize,
    pub thing: Thing<'a>,
    pub access: Access,
}

/// What the keys of one name, or the plates of one name, undo.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LockName<'a> {
    Key(&'a str),
    Plate(&'a str),
}

#[derive(Default)]
pub(super) struct Lock {
    /// How many more keys or plates it wants: one of the keys, or all of the plates.
    pub wants: usize,
    pub doors: Vec<usize>,
}

impl<'a> Thing<'a> {
    pub fn lock(self) -> Option<LockName<'a>> {
        match self {
            Self::Pickup(pickup) => pickup.key.as_deref().map(LockName::Key),
            Self::Plate(plate) => Some(LockName::Plate(&plate.name)),
            Self::Goal(_) | Self::Ball(_) => None,
        }
    }
}

pub(super) struct Play<'a> {
    pub things: Vec<Placed<'a>>,
    /// As they are when nothing more can be done.
    pub locks: HashMap<LockName<'a>, Lock>,
    world: &'a World,
    flood: Flood<'a>,
    /// By door: how many of its locks are not undone.
    locked: Vec<usize>,
    /// By room and triangle: the things that lie on it.
    covers: HashMap<(usize, u32), Vec<usize>>,
    budget: usize,
}

impl<'a> Play<'a> {
    /// `None` if the level's things cover too much to be looked through.
    pub fn new(world: &'a World) -> Option<Self> {
        let (things, locks, locked, covers) = Default::default();
        let flood = Flood::new(world, [Purpose::Motion; 2]);
        let mut play = Self { things, locks, world, flood, locked, covers, budget: BUDGET };
        play.add_doors();
        let balls = play.add_things()?;
        balls.into_iter().try_for_each(|ball| play.press_plates_under(ball))?;
        play.spread(Access::Reached);
        // Each door that is left is forced, with those beyond it, to see what it hides.
        for door in std::mem::take(&mut play.flood.doors_met) {
            let mut forced = Some(door);
            while let Some(next) = forced {
                play.flood.open(next);
                play.spread(Access::Behind(door));
                forced = play.flood.doors_met.pop();
            }
        }
        Some(play)
    }

    fn add_doors(&mut self) {
        let doors = self.world.objects.iter().flat_map(|room| &room.doors);
        for (number, door) in doors.enumerate() {
            let key = door.key.as_deref().map(LockName::Key);
            let names = [key, door.plate.as_deref().map(LockName::Plate)].into_iter().flatten();
            self.locked.push(names.clone().count());
            names.for_each(|name| self.locks.entry(name).or_default().doors.push(number));
        }
    }

    /// Gives where the balls start.
    fn add_things(&mut self) -> Option<Vec<Pose>> {
        let (world, mut sight, mut balls) = (self.world, Sight::default(), Vec::new());
        for (room, objects) in world.objects.iter().enumerate() {
            for pickup in &objects.pickups {
                let pose = world.place(room, pickup.at, DMat2::IDENTITY);
                self.add_body(Thing::Pickup(pickup), pose, pickup.radius, &mut sight)?;
            }
            for ball in &objects.balls {
                let pose = world.place(room, ball.at, DMat2::IDENTITY);
                let thing = Thing::Ball(world.rooms[room].mesh.locate(pose.at));
                self.add_body(thing, pose, ball.radius, &mut sight)?;
                balls.push(pose);
            }
            let plates = objects.plates.iter().map(|it| (Thing::Plate(it), &it.area));
            for (thing, area) in
                plates.chain(objects.goals.iter().map(|it| (Thing::Goal(it), &it.area)))
            {
                self.add(room, thing);
                match *area {
                    Outline::Polygon(ref corners) => self.cover(room, corners)?,
                    // One that just fits behind a door must not stick out by a rounding error.
                    Outline::Circle { at, radius } => {
                        self.cover(
                            room,
                            &Vec::from_iter(around(radius * (1.0 - 1e-9)).map(|it| at + it)),
                        )?;
                    }
                }
            }
        }
        Some(balls)
    }

    fn add(&mut self, room: usize, thing: Thing<'a>) {
        self.things.push(Placed { room, thing, access: Access::Never });
        if let Some(lock) = thing.lock().and_then(|name| self.locks.get_mut(&name)) {
            lock.wants = if let Thing::Plate(_) = thing { lock.wants + 1 } else { 1 };
        }
    }

    /// A body reaches through portals, so it may lie in several rooms.
    fn add_body(
        &mut self,
        thing: Thing<'a>,
        eye: Pose,
        radius: f64,
        sight: &mut Sight,
    ) -> Option<()> {
        self.add(eye.room, thing);
        let (range, doors) = (DVec2::splat(radius * CORE), &self.world.all_open);
        let query = Query { eye, range, purpose: Purpose::Motion, doors, budget: WEDGES_OF_A_BODY };
        sight.unfold(self.world, query);
        self.budget =
            self.budget.checked_sub(sight.wedges.len()).filter(|_| sight.horizon.is_none())?;
        sight.views.iter().try_for_each(|view| {
            self.cover(view.room, &Vec::from_iter(around(range.x).map(|it| view.to_room(it))))
        })
    }

    /// Notes where the thing that was added last lies.
    fn cover(&mut self, room: usize, polygon: &[DVec2]) -> Option<()> {
        for triangle in overlapped(&self.world.rooms[room].mesh, polygon, &mut self.budget)? {
            self.covers.entry((room, triangle)).or_default().push(self.things.len() - 1);
        }
        Some(())
    }

    fn press_plates_under(&mut self, Pose { room, at, .. }: Pose) -> Option<()> {
        let triangle = self.world.rooms[room].mesh.locate(at);
        for number in self.covers.get(&(room, triangle)).cloned().unwrap_or_default() {
            self.budget = self.budget.checked_sub(1)?;
            if let Thing::Plate(plate) = self.things[number].thing {
                self.budget = self.budget.checked_sub(plate.area.sides())?;
                if plate.area.holds(at) {
                    self.come_to(number, Access::Reached);
                }
            }
        }
        Some(())
    }

    fn spread(&mut self, access: Access) {
        while let Some(place) = self.flood.next() {
            for number in self.covers.remove(&place).unwrap_or_default() {
                self.come_to(number, access);
            }
        }
    }

    fn come_to(&mut self, number: usize, access: Access) {
        let placed = &mut self.things[number];
        if placed.access != Access::Never {
            return;
        }
        placed.access = access;
        if let Thing::Ball(triangle) = placed.thing {
            // It may be pushed where the player cannot follow.
            self.flood.add((placed.room, triangle));
        }
        let lock = placed.thing.lock().and_then(|name| self.locks.get_mut(&name));
        let Some(lock) = lock.filter(|it| it.wants > 0 && access == Access::Reached) else {
            return;
        };
        lock.wants -= 1;
        for &door in if lock.wants == 0 { &lock.doors[..] } else { &[] } {
            self.locked[door] -= 1;
            if self.locked[door] == 0 {
                self.flood.open(door);
            }
        }
    }
}

/// The corners of a polygon round a circle at the origin, which touches it on both axes.
fn around(radius: f64) -> impl Iterator<Item = DVec2> {
    let half = PI / f64::from(SIDES);
    (0..SIDES).map(move |i| DVec2::from_angle(half * f64::from(2 * i + 1)) * radius / half.cos())
}
