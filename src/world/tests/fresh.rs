//! An edited world against the same world loaded from text.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::property::{self, rewiring::Rewiring};
use crate::world::Pose;
use crate::{Mover, Obstacles, PathFinder, Space, Vision};

/// What rays, slides and sight find from a pose.
fn observe(space: Space<'_>, from: Pose, mut rng: Rng) -> Vec<Option<Pose>> {
    let mut found = Vec::new();
    for obstacles in [Obstacles::Hard, Obstacles::Opaque].repeat(8) {
        found
            .push(Some(space.cast(from, property::point(&mut rng, 20.0), obstacles).unwrap().pose));
    }
    let by = property::point(&mut rng, 6.0);
    found.push(Some(Mover::new().slide(space, from, 0.2, by).unwrap().pose));
    let mut vision = Vision::new();
    let seen = vision.look(space, from, DVec2::splat(3.0)).unwrap();
    found.extend((0..30).map(|_| seen.at(property::point(&mut rng, 3.0))));
    found
}

fn is_alike(a: Option<Pose>, b: Option<Pose>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| {
        a.room == b.room && a.at.abs_diff_eq(b.at, 1e-7) && a.frame.abs_diff_eq(b.frame, 1e-7)
    })
}

#[test]
fn an_edited_world_is_the_world_of_its_text_and_an_older_clone_is_as_it_was() {
    property::run(30, |rng| {
        let (mut trial, mut finder) = (Rewiring::new(rng), PathFinder::new());
        for _ in 0..20 {
            let (older, [from, _], probe) = (trial.edited.clone(), trial.poses(rng), rng.fork());
            let before = observe(Space::from(&older), from, probe.clone());
            trial.edit(rng);
            assert_eq!(observe(Space::from(&older), from, probe.clone()), before);

            let Rewiring { edited, fresh, doors, .. } = &trial;
            let spaces = [edited, fresh].map(|world| Space { world, doors });
            let (from, to) = (trial.poses(rng), trial.poses(rng));
            let [ours, theirs] = [0, 1].map(|i| observe(spaces[i], from[i], probe.clone()));
            for (ours, theirs) in ours.into_iter().zip(theirs) {
                assert!(is_alike(ours, theirs), "{ours:?} is not {theirs:?}");
            }
            let ours = finder.find(spaces[0], from[0], to[0], 0.0).unwrap();
            let theirs = PathFinder::new().find(spaces[1], from[1], to[1], 0.0).unwrap();
            assert_eq!(ours.is_some(), theirs.is_some());
            if let Some((ours, theirs)) =
                ours.zip(theirs).filter(|it| it.0.shortest && it.1.shortest)
            {
                assert!((ours.length - theirs.length).abs() <= 2e-6 * theirs.length);
            }

            let looks = |world: &World| {
                let segments = world.rooms.iter().flat_map(|room| &room.segments);
                let shapes = world.rooms.iter().map(|room| format!("{:?}", room.fills));
                (
                    Vec::from_iter(segments.map(|it| (it.ends, it.color, it.inside))),
                    Vec::from_iter(shapes),
                )
            };
            assert_eq!(looks(edited), looks(fresh));
            assert_eq!(
                (edited.obstacles, edited.gates.len()),
                (fresh.obstacles, fresh.gates.len())
            );
        }
        // The cone points that are found beyond a one-way link depend on the order of the portals.
        let [ours, theirs] = [&trial.edited, &trial.fresh].map(|world| {
            let kinds =
                world.warnings().into_iter().map(|it| it[..it.find(':').unwrap()].to_owned());
            BTreeSet::from_iter(kinds.filter(|kind| kind != "cone-point"))
        });
        assert_eq!(ours, theirs);
    });
}
