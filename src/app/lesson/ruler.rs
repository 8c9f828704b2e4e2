//! The shortest way from the eye to the pointer.

use super::pointer::place_at;
use super::snap::{Snap, snap};
use crate::assets::Error;
use crate::scene::Scene;
use crate::space::{Path, PathFinder, Space};
use crate::world::{Leg, Pose};

pub(crate) struct Ruler {
    /// It is kept while the pointer is on a panel or the map.
    pub goal: Option<Pose>,
    /// What the goal has snapped to.
    pub snap: Option<Snap>,
    pub way: Result<Option<Path>, Error>,
    pub(super) legs: Vec<Leg>,
    /// With the goal, all that the way depends on.
    from: Pose,
    doors: Vec<bool>,
}

impl Ruler {
    /// Searches only if something has changed since the last one.
    pub(super) fn after(
        last: Option<Self>,
        scene: &Scene<'_>,
        is_pointing: bool,
        reach: f64,
        finder: &mut PathFinder,
    ) -> Self {
        let (goal, snap) = match &last {
            Some(last) if !is_pointing => (last.goal, last.snap),
            _ => {
                let under = place_at(scene, scene.pointer);
                let (snapped, kind) = under.and_then(|under| snap(scene, under, reach)).unzip();
                (snapped.or(under), kind)
            }
        };
        let (from, doors) = (scene.eye, scene.doors());
        if let Some(last) =
            last.filter(|it| (it.goal, it.from, &it.doors[..]) == (goal, from, doors))
        {
            return Self { snap, ..last };
        }
        let space = Space { world: scene.world, doors };
        let way = goal.map_or(Ok(None), |goal| finder.find(space, from, goal, 0.0));
        let legs = way.iter().flatten().flat_map(|path| path.legs(space)).collect();
        Self { goal, snap, way, legs, from, doors: doors.into() }
    }
}
