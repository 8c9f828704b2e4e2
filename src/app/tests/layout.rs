//! Panels keep clear of each other.

use egui::{Id, LayerId, Order};

use super::*;

const BUSY: &str = r#"
look = "flat"
[[room]]
name = "yard"
wall = [{ points = [[3, -4], [3, 4]] }]
pickup = [{ at = [0, 9] }]
message = [{ circle = { at = [0, 0], radius = 1 }, text = "A message of so many words that its card is as wide as such a card ever gets to be." }]
"#;

fn place(rig: &Rig, name: &str) -> Rect {
    rig.shell.host.context.memory(|memory| memory.area_rect(Id::unique(name))).expect(name)
}

fn busy(size: Vec2, keys: &[Key]) -> (Rig, Folder) {
    let folder = Folder::new();
    let mut rig = Rig::playing(&folder.save("busy.toml", BUSY));
    rig.size = size;
    // The look's panel shows a running clock, so the frames never settle.
    for &which in keys {
        rig.frame([key(which, true), key(which, false)]);
        rig.run_for(0.1);
    }
    (rig, folder)
}

#[test]
fn no_panel_covers_another_where_there_is_room() {
    for size in [vec2(800.0, 600.0), vec2(1280.0, 720.0)] {
        for (key, corner) in [(Key::M, "map"), (Key::K, "look")] {
            let (rig, _folder) = busy(size, &[key, Key::B]);
            let names = [corner, "lesson", "carried", "message", "notice"];
            for (number, name) in names.iter().enumerate() {
                let own = place(&rig, name);
                assert!(Rect::from_min_size(Pos2::ZERO, size).contains_rect(own), "{name}");
                for other in &names[..number] {
                    assert!(!own.intersects(place(&rig, other)), "{name} and {other} in {size}");
                }
            }
        }
    }
}

#[test]
fn the_whole_map_takes_what_the_cards_leave() {
    let (rig, _folder) = busy(vec2(1280.0, 720.0), &[Key::M, Key::M, Key::U, Key::I]);
    let map = rig.labels.iter().find(|(text, _)| text == "Map").expect("the map").1;
    assert!(map.width() > 700.0 && map.height() > 500.0, "{map}");
    for name in ["lesson", "carried", "message"] {
        assert!(!map.shrink(1.0).intersects(place(&rig, name)), "{name}");
    }
}

#[test]
fn the_whole_map_hides_the_title_and_not_a_notice() {
    let mut rig = Rig::playing("cube".as_ref());
    rig.tap(Key::M);
    rig.assert_says("Six faces");
    [Key::T, Key::M].into_iter().for_each(|key| rig.tap(key));
    assert!(!rig.says("Six faces"));
    let on_top = rig.shell.host.context.memory(|memory| {
        memory.layer_ids().filter(|layer| memory.areas().is_visible(layer)).last()
    });
    assert_eq!(on_top, Some(LayerId::new(Order::Foreground, Id::unique("notice"))));
}
