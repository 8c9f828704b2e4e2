use std::iter::empty;

use glam::{DMat2, Vec3, dvec2};

use super::*;
use crate::geometry::encloses;
use crate::property::{self, between, rewiring::Rewiring};
use crate::world::Glue;

/// The light that has a way to a point, whatever its distance.
fn light_at(lighting: &Lighting, room: usize, at: DVec2) -> Vec3 {
    let of_patch = |(patch, beams): (&Patch, &[Beam])| {
        let way = patch.to_lamp.transform_vector2(at - patch.apex).normalize();
        let share = patch.slope.map_or(1.0, |slope| 0.5 + slope.dot(way));
        let count = beams.iter().filter(|beam| encloses(&beam.corners, at)).count();
        let is_in_range = patch.to_lamp.transform_point2(at).length() < 1.0;
        patch.color * if is_in_range { share as f32 * count as f32 } else { 0.0 }
    };
    lighting.in_room(room).map(of_patch).sum()
}

#[test]
fn light_that_is_kept_through_edits_is_that_of_a_fresh_world() {
    property::run(20, |rng| {
        let (mut trial, mut kept) = (Rewiring::new(rng), Lighting::default());
        let mut glows = Vec::from_iter(glows(&trial.edited));
        for _ in 0..20 {
            trial.edit(rng);
            if rng.u8(..4) == 0 {
                let glow = rng.choice(&mut glows).unwrap();
                (glow.range, glow.strength) = (between(rng, 1.0, 3.0), f64::from(rng.u8(..3)));
            }
            let mut fresh = Lighting::default();
            kept.update(&trial.edited, &trial.doors, &glows, empty());
            fresh.update(&trial.fresh, &trial.doors, &glows, empty());
            for _ in 0..100 {
                let [Pose { room, at, .. }, _] = trial.poses(rng);
                let [kept, fresh] = [&kept, &fresh].map(|it| light_at(it, room, at));
                assert!(kept.abs_diff_eq(fresh, 1e-3), "{kept} is not {fresh} at {at} in {room}");
            }
        }
    });
}

#[test]
fn only_a_lamp_whose_light_reached_a_change_is_worked_out_again() {
    let level = "
        [[room]]
        name = 'a'
        wall = [{ points = [[0, -9], [0, 9]] }]
        light = [{ at = [-1, 0], range = 5 }, { at = [1, 0], range = 5, radius = 0.1 }]
        door = [{ points = [[-2, -1], [-2, 1]], key = 'k' }]
        pickup = [{ at = [0, 0], key = 'k' }]
        portal = [{ name = 'p', points = [[2, -1], [2, 1]] }]
        [[room]]
        name = 'b'
        portal = [{ name = 'q', points = [[2, -1], [2, 1]] }]
    ";
    let (mut world, mut lighting) = (World::parse(level).unwrap(), Lighting::default());
    // A lamp that is emptied by hand stays so until it is worked out again.
    let mut redone = |world: &World, open, glows: &[Glow]| {
        lighting.placed.iter_mut().for_each(|lamp| lamp.patches.clear());
        lighting.update(world, &[open], glows, empty());
        Vec::from_iter(lighting.placed.iter().map(|lamp| lamp.patches.rooms().count() > 0))
    };
    assert_eq!(redone(&world, false, &[]), [true, true]);
    assert_eq!(redone(&world, false, &[]), [false, false]);
    assert_eq!(redone(&world, true, &[]), [true, false]);
    assert_eq!(redone(&world, false, &[]), [true, false]);
    let aside = |x| [dvec2(x, -1.0), dvec2(x, 1.0)];
    world.put_portal(1, "r", aside(3.0), None).unwrap();
    assert_eq!(redone(&world, false, &[]), [false, false]);
    world.link("p", "q", Glue::default()).unwrap();
    assert_eq!(redone(&world, false, &[]), [false, true]);
    world.remove_portal("r").unwrap();
    assert_eq!(redone(&world, false, &[]), [false, true]);
    let glow = world.scenery[0].lights[0].glow;
    assert_eq!(redone(&world, false, &[Glow { range: 4.0, ..glow }]), [true, false]);
    assert_eq!(redone(&world, false, &[Glow { strength: 0.0, ..glow }]), [false, false]);
}

#[test]
fn carried_lamps_share_a_budget_of_which_dark_ones_take_none() {
    let level = "
        link = [{ from = 'w', shift = [-1, 0] }, { from = 's', shift = [0, -1] }]
        [[room]]
        name = 'a'
        portal = [{ name = 'w', points = [[0, 0], [0, 1]] }, { name = 's', points = [[0, 0], [1, 0]] }]
    ";
    let world = World::parse(level).unwrap();
    let pose = world.place(0, dvec2(0.37, 0.58), DMat2::IDENTITY);
    let beams = |lit: usize, dark: usize| {
        let lamp =
            |strength| (pose, Glow { color: Color::WHITE, range: 30.0, strength, radius: 0.0 });
        let (mut lighting, lamps) =
            (Lighting::default(), [vec![lamp(1.0); lit], vec![lamp(0.0); dark]]);
        lighting.update(&world, &[], &[], lamps.into_iter().flatten());
        lighting.in_room(0).map(|(_, beams)| beams.len()).sum::<usize>()
    };
    assert!(beams(1, 0) > CARRIED_BUDGET / 50);
    // Sight stops a few wedges past its budget.
    assert!(beams(100, 0) <= CARRIED_BUDGET + 100 * 4);
    assert_eq!(beams(1, 1000), beams(1, 0));
}
