//! The tools, on the plan.

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use super::{Folder, rig::Rig};
use crate::app::Screen;
use crate::app::editor::BLANK;
use crate::app::editor::tools::{self, Gesture, Work};
use crate::assets::Image;
use crate::level::write::Value;

const SQUARE: &str = "[[room.shape]]\npoints = [[1, 1], [3, 1], [3, 3], [1, 3]]\ncolor = 'red'\n";

#[test]
fn every_tool_makes_a_sound_item_that_one_undo_takes_away() {
    let folder = Folder::empty();
    Image::from_rgba(1, 1, vec![255; 4]).unwrap().save(folder.path("work/dot.png")).unwrap();
    let mut rig = Rig::open(&folder);
    for tool in tools::BUILDING.iter().chain(&tools::OBJECTS) {
        let Work::Draw(kind, gesture) = tool.work else { continue };
        rig.press(tool.name);
        let clicks = match gesture {
            Gesture::Spot => 1,
            Gesture::Line | Gesture::Polygon => 4,
            _ => 2,
        };
        for point in &[[1.0, 1.0], [3.0, 2.0], [1.0, 3.0], [1.0, 1.0]][..clicks] {
            rig.click(*point);
        }
        let now = rig.editor().state.now();
        let added = rig.editor().state.selection[0];
        assert_eq!(
            (added.kind(), now.thing(added).unwrap().1.geometry.points()[0]),
            (Some(kind), [1.0, 1.0].into())
        );
        assert!(!now.findings.iter().any(|it| it.diagnostic.is_error()), "{}", rig.text());
        rig.command(Key::Z);
        assert_eq!(rig.text(), BLANK);
    }
    rig.press("Start");
    rig.click([-2.0, 1.5]);
    assert_eq!(rig.value("player.at"), "[-2, 1.5]");
}

#[test]
fn points_snap_to_corners_then_walls_then_the_grid() {
    let folder =
        Folder::with(format!("{BLANK}[[room.wall]]\npoints = [[0.13, 0.13], [4.13, 4.13]]\n"));
    let mut rig = Rig::open(&folder);
    rig.key(Key::W);
    for point in [[-2.1, 0.9], [5.0, 0.0], [0.1, 0.1], [2.22, 2.28]] {
        rig.click(point);
        if point[0] == 5.0 {
            rig.key(Key::Backspace);
        }
    }
    rig.drag_with(PointerButton::Primary, Modifiers::COMMAND, [-3.25, 2.25], [-3.25, 2.25]);
    rig.key(Key::Enter);
    let points = Value::parse(&rig.value("room.0.wall.2.points")).unwrap().as_points().unwrap();
    assert_eq!(points[..2], [[-2.0, 1.0].into(), [0.13, 0.13].into()]);
    assert_eq!(points[2].x, points[2].y);
    assert!(points[3].abs_diff_eq([-3.25, 2.25].into(), 0.06), "{points:?}");
}

#[test]
fn a_shape_is_moved_reshaped_duplicated_and_deleted() {
    let original = format!("{BLANK}{SQUARE}");
    let folder = Folder::with(&original);
    let mut rig = Rig::open(&folder);
    let points = |rig: &Rig, shape| rig.value(&format!("room.0.shape.{shape}.points"));
    rig.drag([2.2, 2.2], [-1.7, 1.1]);
    assert_eq!(points(&rig, 0), "[[-3, 0], [-1, 0], [-1, 2], [-3, 2]]");
    rig.drag([-3.0, 2.0], [-4.0, 3.0]);
    rig.drag([-2.0, 0.0], [-2.0, -1.0]);
    assert_eq!(points(&rig, 0), "[[-3, 0], [-2, -1], [-1, 0], [-1, 2], [-4, 3]]");
    rig.drag_with(PointerButton::Secondary, Modifiers::NONE, [-1.0, 2.0], [-1.0, 2.0]);
    rig.key(Key::ArrowUp);
    rig.press("Duplicate");
    assert_eq!(points(&rig, 0), "[[-3, 0.5], [-2, -0.5], [-1, 0.5], [-4, 3.5]]");
    assert_eq!(points(&rig, 1), "[[-2.5, 0], [-1.5, -1], [-0.5, 0], [-3.5, 3]]");

    rig.drag([-5.0, 3.75], [-0.3, -2.0]);
    rig.key(Key::Delete);
    assert_eq!(rig.text(), BLANK);
    (0..7).for_each(|_| rig.command(Key::Z));
    assert_eq!(rig.text(), original);
}

#[test]
fn what_is_copied_is_pasted_at_the_pointer_in_another_room() {
    let folder = Folder::with(format!("{BLANK}{SQUARE}"));
    let mut rig = Rig::open(&folder);
    rig.click([2.0, 2.0]);
    rig.0.event(Event::Copy);
    rig.0.step();
    let commands = rig.0.output().platform_output.commands.clone();
    let [OutputCommand::CopyText(copied)] = &commands[..] else { panic!("{commands:?}") };
    rig.press("Add room");
    rig.hover([-2.0, -2.0]);
    rig.0.event(Event::Paste(copied.clone()));
    rig.settle();
    let pasted = r#"[{ points = [[-2, -2], [0, -2], [0, 0], [-2, 0]], color = "red" }]"#;
    assert_eq!(rig.value("room.1.shape"), pasted);
}

#[test]
fn the_renderer_draws_the_room_where_the_plan_has_it_after_a_pan_and_a_zoom() {
    let folder = Folder::with(format!("{BLANK}{SQUARE}"));
    let mut rig = Rig::open(&folder);
    let (before, scale) = (rig.position([3.0, -1.0]), rig.editor().plan.camera.scale);
    rig.drag_with(PointerButton::Secondary, Modifiers::NONE, [0.0, 0.0], [3.0, -1.0]);
    rig.0.event(Event::Zoom(0.5));
    rig.settle();
    assert!(rig.position([0.0, 0.0]).distance(before) < 2.0);
    assert_eq!(rig.editor().plan.camera.scale, scale / 2.0);

    let places = [[1.3, 1.3], [2.7, 2.7], [0.6, 2.0], [2.0, 3.3]]
        .map(|it| rig.position(it) - vec2(2.0, -1.0));
    let window = rig.0.state_mut();
    let scene = window.editor.scene().unwrap();
    let picture = window.host.as_mut().unwrap().renderer.capture(&scene, 640, 450).unwrap();
    let is_red = |place: egui::Pos2| {
        let pixel = &picture.rgba()[4 * (640 * (place.y as usize / 2) + place.x as usize / 2)..];
        pixel[0] > 150 && pixel[1] < 50
    };
    assert_eq!(places.map(is_red), [true, true, false, false]);
}

#[test]
fn the_room_stays_in_sight_as_the_window_changes_size() {
    let mut rig = Rig::open(&Folder::empty());
    rig.key(Key::F1);
    for size in [vec2(0.0, 0.0), vec2(1.0, 900.0), vec2(300.0, 20.0), vec2(900.0, 500.0)] {
        rig.0.set_size(size);
        rig.settle();
        assert!(rig.editor().scene().is_some_and(|it| it.view > 0.0 && it.eye.at().is_finite()));
    }
    rig.key(Key::Escape);
    rig.key(Key::F2);
    let plan = rig.0.get_by_label("Plan").rect();
    assert!(rig.position([6.0, 4.0]).x - rig.position([-6.0, -4.0]).x > plan.width() / 2.0);
}
