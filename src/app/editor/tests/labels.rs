//! Words on the plan.

use egui::{Rect, Shape};
use egui_kittest::kittest::Queryable;

use super::{Folder, rig::Rig};
use crate::property;

/// All that was written on the plan in the last frame, with its place.
fn words(rig: &Rig) -> Vec<(String, Rect)> {
    let plan = rig.0.get_by_label("Plan").rect();
    let shapes =
        rig.0.output().shapes.iter().filter(|it| plan.expand(1.0).contains_rect(it.clip_rect));
    let text = |shape: &Shape| match shape {
        Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect())),
        _ => None,
    };
    shapes.filter_map(|it| text(&it.shape)).collect()
}

/// A room of portals that are linked in pairs, each at one of these points.
fn level_with_portals(points: &[glam::DVec2]) -> String {
    let mut text = "look = 'flat'\nallow = ['cone-point']\n[[room]]\nname = 'a'\n\
                    wall = [{ points = [[-6, -4], [6, -4], [6, 4], [-6, 4]], closed = true }]\n\
                    message = [{ text = 'Hi', circle = { at = [0, -0.5], radius = 1 } }]\n"
        .to_owned();
    for (number, &at) in points.iter().enumerate() {
        let ends = property::toml_points(&[at, at + glam::DVec2::X]);
        text += &format!("[[room.portal]]\nname = 'portal-{number}'\npoints = {ends}\n");
        if number % 2 == 1 {
            text += &format!("[[link]]\nfrom = 'portal-{}'\nto = 'portal-{number}'\n", number - 1);
        }
    }
    text
}

#[track_caller]
fn assert_apart(words: &[(String, Rect)]) {
    for (index, one) in words.iter().enumerate() {
        // What follows the pointer may pass over a badge.
        let mut others =
            words[..index].iter().filter(|other| other.0 != "!" || !one.0.contains('×'));
        let covered = others.find(|other| other.1.intersects(one.1));
        assert_eq!(covered, None, "under {one:?}");
    }
}

#[test]
fn labels_that_want_one_place_all_show_apart() {
    let folder = Folder::with(level_with_portals(&[[-0.5, -0.4].into(), [-0.5, -0.7].into()]));
    let words = words(&Rig::open(&folder));
    assert_apart(&words);
    for name in ["start", "message", "portal-0", "portal-1", "to portal-0", "to portal-1"] {
        assert!(words.iter().any(|(text, _)| text == name), "no {name} in {words:?}");
    }
}

#[test]
fn no_label_covers_another_in_a_crowd() {
    property::run(3, |rng| {
        let points: Vec<_> = (0..40).map(|_| property::point(rng, 3.0)).collect();
        let folder = Folder::with(level_with_portals(&points));
        let mut rig = Rig::open(&folder);
        rig.press("Box");
        rig.click([-2.0, -2.0]);
        rig.hover([0.0, 0.0]);
        let words = words(&rig);
        assert!(words.len() > 20 && words.iter().any(|(text, _)| text.contains('×')), "{words:?}");
        assert_apart(&words);
    });
}
