//! A level's game objects, numbered across its rooms and with their names looked up.

use std::{collections::HashMap, sync::Arc};

use glam::{DMat2, DVec2};

use crate::{
    assets::Color,
    geometry::BoundsTree,
    level::{Demand, Outline},
    world::{Pose, World},
};

pub(super) struct Area {
    pub room: usize,
    pub outline: Outline,
    pub demand: Demand,
    pub role: Role,
}

pub(super) enum Role {
    Plate {
        name: Arc<str>,
        lock: usize,
        color: Color,
    },
    Message(Arc<str>),
    /// `place` is among the room's goals.
    Goal {
        place: usize,
        pickups: usize,
        color: Color,
    },
}

pub(super) struct Ball {
    pub start: Pose,
    pub radius: f64,
    pub color: Color,
}

pub(super) struct Pickup {
    pub pose: Pose,
    pub radius: f64,
    pub color: Color,
    pub name: Option<Arc<str>>,
    /// The lock that it is a key to.
    pub lock: Option<usize>,
    pub demand: Demand,
}

pub(super) struct Door {
    pub room: usize,
    pub ends: [DVec2; 2],
    pub color: Color,
    pub name: Option<Arc<str>>,
    /// It opens when all of them are undone.
    pub locks: Vec<usize>,
}

/// What the keys of one name, or the plates of one name, undo.
pub(super) struct Lock {
    pub name: Arc<str>,
    /// One of the keys, or every one of the plates.
    pub needs: usize,
    pub doors: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Rules {
    pub areas: Vec<Area>,
    /// By room: the number of its first area, and a tree of its areas.
    pub areas_in: Vec<(usize, BoundsTree)>,
    pub balls: Vec<Ball>,
    pub pickups: Vec<Pickup>,
    /// In the order of the world's doors.
    pub doors: Vec<Door>,
    pub locks: Vec<Lock>,
    /// How many of the pick-ups are not keys.
    pub treasures: usize,
}

impl Rules {
    pub fn of(world: &World) -> Self {
        let mut rules = Self::default();
        let mut numbers = HashMap::new();
        let mut lock = |locks: &mut Vec<Lock>, is_key: bool, name: &str| {
            *numbers.entry((is_key, name.to_owned())).or_insert_with(|| {
                locks.push(Lock { name: name.into(), needs: is_key.into(), doors: Vec::new() });
                locks.len() - 1
            })
        };
        for (room, typed) in world.level.rooms.iter().enumerate() {
            let (areas, locks) = (&mut rules.areas, &mut rules.locks);
            let first = areas.len();
            let mut add = |outline: &Outline, demand, role| {
                areas.push(Area { room, outline: outline.clone(), demand, role });
            };
            for plate in &typed.plates {
                let lock = lock(locks, false, &plate.name);
                locks[lock].needs += 1;
                let (name, color) = (locks[lock].name.clone(), plate.color);
                add(&plate.area, plate.demand, Role::Plate { name, lock, color });
            }
            for message in &typed.messages {
                add(&message.area, Demand::default(), Role::Message(message.text.as_str().into()));
            }
            for (place, goal) in typed.goals.iter().enumerate() {
                let role = Role::Goal { place, pickups: goal.pickups, color: goal.color };
                add(&goal.area, goal.demand, role);
            }
            let tree = BoundsTree::new(areas[first..].iter().map(|area| area.outline.bounds()));
            rules.areas_in.push((first, tree));

            let place = |at| world.place(room, at, DMat2::IDENTITY);
            rules.balls.extend(typed.balls.iter().map(|ball| Ball {
                start: place(ball.at),
                radius: ball.radius,
                color: ball.color,
            }));
            rules.pickups.extend(typed.pickups.iter().map(|pickup| Pickup {
                pose: place(pickup.at),
                radius: pickup.radius,
                color: pickup.color,
                name: pickup.name.as_deref().or(pickup.key.as_deref()).map(Into::into),
                lock: pickup.key.as_ref().map(|key| lock(locks, true, key)),
                demand: pickup.demand,
            }));
            for door in &typed.doors {
                let named = [(true, &door.key), (false, &door.plate)].into_iter();
                let own: Vec<_> = named
                    .filter_map(|(is_key, name)| Some(lock(locks, is_key, name.as_ref()?)))
                    .collect();
                own.iter().for_each(|&lock| locks[lock].doors.push(rules.doors.len()));
                let name = door.name.as_deref().map(Into::into);
                rules.doors.push(Door {
                    room,
                    ends: door.points,
                    color: door.color,
                    name,
                    locks: own,
                });
            }
        }
        rules.treasures = rules.pickups.iter().filter(|pickup| pickup.lock.is_none()).count();
        rules
    }

    /// Whether walking is all that can happen.
    pub fn is_empty(&self) -> bool {
        self.areas.is_empty() && self.balls.is_empty() && self.pickups.is_empty()
    }
}
