use super::*;
use crate::app::{self, catalog::Catalog};
use crate::assets::Location;
use crate::world::World;

/// Three levels, two to a row.
fn menu_of_a_game(folder: &Folder) -> Rig {
    for name in ["a", "b", "c"] {
        let text = format!("title = 'Level {name}'\n[[room]]\nname = '{name}'");
        folder.save(&format!("game/{name}.toml"), &text);
    }
    let mut rig = Rig::playing(&folder.path("game"));
    rig.tap(Key::Escape);
    rig
}

#[test]
fn the_gallery_has_every_built_in_level_and_game() {
    let catalog = Catalog::gallery();
    for (name, place) in Location::built_in_levels() {
        let levels = match crate::level::Target::at(place.clone()) {
            crate::level::Target::Folder(folder) => folder.levels(),
            _ => vec![place],
        };
        assert!(levels.iter().all(|level| catalog.place_of(level).is_some()), "{name}");
    }
}

#[test]
fn a_click_on_a_levels_title_opens_it() {
    let first = Catalog::gallery().levels().next().unwrap().name();
    let title = World::load(first.trim_end_matches(".toml")).unwrap().about.title.unwrap();
    let mut rig = Rig::new(app::gallery());
    // The level's fish never let the frames end.
    let at = rig.labels.iter().find(|(text, _)| *text == title).unwrap().1.center();
    rig.frame([Event::PointerMoved(at)]);
    [true, false].into_iter().for_each(|it| rig.frame([button(PointerButton::Primary, at, it)]));
    assert_eq!(rig.title, format!("{title} - unflat"));
    rig.tap(Key::Escape);
    assert_eq!(rig.title, "unflat");
}

#[test]
fn a_sections_button_selects_its_first_level() {
    let mut rig = Rig::new(app::gallery());
    let buttons = rig.labels.iter().filter(|(text, _)| text == "Surfaces");
    let highest = buttons.map(|(_, place)| place.center()).min_by(|a, b| a.y.total_cmp(&b.y));
    rig.click(PointerButton::Primary, highest.unwrap());
    rig.strike(Key::Enter);
    assert_eq!(rig.title, "Torus - unflat");
}

#[test]
fn the_arrows_and_enter_pick_a_level() {
    let folder = Folder::new();
    let mut rig = menu_of_a_game(&folder);
    for (arrow, room) in [(Key::ArrowLeft, "a"), (Key::ArrowRight, "b"), (Key::ArrowDown, "c")] {
        rig.tap(arrow);
        rig.tap(Key::Enter);
        assert_eq!(rig.room(), room);
        rig.tap(Key::Escape);
    }
}

#[test]
fn a_faulty_level_is_reported_and_the_menu_stays() {
    let folder = Folder::new();
    let mut rig = menu_of_a_game(&folder);
    folder.save("game/b.toml", "view = 'far'");
    rig.click_on("Level b");
    rig.assert_says("b.toml:1:8");
    assert_eq!(rig.title, "Game");
}

#[test]
fn the_menu_opens_on_the_level_just_left_with_its_card_in_sight() {
    let mut rig = running("detours/6-excess-baggage");
    for (keys, title) in [(&[][..], "Excess baggage"), (&[Key::N], "Lean into it")] {
        keys.iter().for_each(|&key| rig.strike(key));
        rig.tap(Key::Escape);
        let (_, card) = rig.labels.iter().find(|(text, _)| text == title).unwrap();
        assert!(Rect::from_min_size(Pos2::ZERO, rig.size).contains_rect(*card), "{card}");
        rig.strike(Key::Enter);
        assert_eq!(rig.title, format!("{title} - unflat"));
    }
}

#[test]
fn a_built_in_game_leads_back_to_its_card_and_the_next_key_passes_over_it() {
    let mut rig = running("detours");
    for _ in 0..2 {
        assert!(rig.title == "Detours" && rig.says("Start") && rig.says("Gallery"));
        rig.tap(Key::Escape);
        assert!(rig.title == "unflat" && rig.says("Detours"));
        rig.strike(Key::Enter);
    }
    let mut rig = running("tokarsky");
    rig.strike(Key::N);
    assert_eq!(rig.title, "The long tunnel - unflat");
}

fn running(name: &str) -> Rig {
    Rig::running(app::playing(name.as_ref(), &Start::default(), LookChoice::default()).unwrap())
}
