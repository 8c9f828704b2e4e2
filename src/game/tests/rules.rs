use std::sync::Arc;

use super::{LINKS, assert_at, ball, go, go_in, one_room, play, two_rooms};
use crate::world::World;

const NOTHING: [&str; 0] = [];

#[test]
fn one_move_meets_everything_on_its_path_in_order() {
    let near = "pickup = [{ at = [-3, 0.4], name = 'coin' }, { at = [-2, 0], key = 'brass' }, { at = [-2, 0.5] }]
        message = [{ points = [[-1, -9], [-0.9999999, -9], [-0.9999999, 9], [-1, 9]], text = 'Thin' }]";
    let far = "door = [{ points = [[3, -99], [3, 99]], key = 'brass', name = 'gate' }]
        plate = [{ points = [[1, -99], [1.5, -99], [1.5, 99], [1, 99]], name = 'step' }]
        goal = [{ points = [[5, -99], [6, -99], [6, 99], [5, 99]], pickups = 1 }]";
    for (link, parts) in LINKS.into_iter().flat_map(|link| [1, 3, 500].map(|parts| (link, parts))) {
        let mut game = play(&two_rooms(near, far, 1.5, link));
        let expected = [
            "pickup coin",
            "key brass",
            "door-opened gate",
            "message",
            "plate-pressed step",
            "plate-released step",
            "goal",
        ];
        assert_eq!(go_in(parts, &mut game, [30.0, 0.0]), expected, "{link} in {parts}");
        assert!(game.goal_reached());
        assert_eq!((game.pickups_taken(), game.pickups_left()), (1, 1));
        assert_eq!(game.keys().map(|key| key.0).collect::<Vec<_>>(), ["brass"]);
    }
}

#[test]
fn a_pickup_is_touched_by_the_body_as_the_player_sees_it() {
    // Beyond the link the body is 0.25 wide and 0.75 high.
    for (y, events) in [(0.94, &["pickup"][..]), (0.96, &[])] {
        let level = two_rooms("", &format!("pickup = [{{ at = [3, {y}] }}]"), 3.0, "stretch = 3");
        assert_eq!(go(&mut play(&level), [12.0, 0.0]), events);
    }
}

#[test]
fn a_pickup_is_reached_through_a_portal_but_not_behind_one_or_through_glass() {
    for link in LINKS {
        let mut game = play(&two_rooms(
            "pickup = [{ at = [0.1, 0], name = 'behind' }]",
            "pickup = [{ at = [0.1, 0], name = 'beyond' }]",
            1.0,
            link,
        ));
        assert_eq!(go(&mut game, [3.9, 0.0]), ["pickup beyond"]);
        assert_eq!(go(&mut game, [2.0, 0.0]), NOTHING);
    }
    let mut game = play(&one_room(
        "pickup = [{ at = [1.1, 0] }]\nwall = [{ points = [[1, -1], [1, 1]], kind = 'glass' }]",
    ));
    assert_eq!(go(&mut game, [5.0, 0.0]), NOTHING);
    assert_at(game.pose(), 0, [0.75, 0.0], 1e-6);
}

#[test]
fn a_curtain_is_walked_through() {
    let mut game = play(&one_room("wall = [{ points = [[1, -1], [1, 1]], kind = 'curtain' }]"));
    go(&mut game, [5.0, 0.0]);
    assert_at(game.pose(), 0, [5.0, 0.0], 1e-12);
}

#[test]
fn goals_pickups_and_plates_ask_for_a_size_and_a_handedness() {
    let area = "circle = { at = [2, 0], radius = 1.9 }";
    let things = [
        ("goal", area, "goal"),
        ("pickup", "at = [1, 0], radius = 0.6", "pickup"),
        ("plate", area, "plate-pressed"),
    ];
    for (demand, scale, link, refusal) in [
        ("size = [0.5, 0.5]", 0.5, "", None),
        ("size = [0.4, 0.6]", 1.0, "stretch = 4", None),
        ("size = [0.4, 0.6]", 1.0, "shear = 0.3", Some("too big")),
        ("size = [1, 2]", 0.5, "", Some("too small")),
        ("size = [1, 1], mirrored = false", 1.0, "shear = 0.3", None),
        ("mirrored = true", 1.0, "mirror = true", None),
        ("mirrored = true", 2.0, "", Some("mirror image")),
        ("mirrored = false", 1.0, "mirror = true", Some("unmirrored")),
    ] {
        for (kind, place, event) in things {
            let name = if kind == "plate" { "name = 'p'," } else { "" };
            let mut game = play(&two_rooms(
                "",
                &format!("{kind} = [{{ {name} {place}, {demand} }}]"),
                scale,
                link,
            ));
            let events = go_in(40, &mut game, [6.0, 0.0]);
            let expected = if refusal.is_some() { "refused" } else { event };
            assert!(
                matches!(&events[..], [only] if only.starts_with(expected)),
                "{kind} {demand}: {events:?}"
            );
            assert_eq!(game.message().is_some(), refusal.is_some());
            assert!(game.message().unwrap_or("").contains(refusal.unwrap_or("")));
        }
    }
}

#[test]
fn a_goal_waits_for_its_pickups_even_with_the_player_in_it() {
    let mut game = play(&one_room(
        "goal = [{ circle = { at = [4, 0], radius = 3 }, pickups = 1 }]
         pickup = [{ at = [3, 0], key = 'k' }, { at = [5, 0] }]",
    ));
    assert_eq!(go(&mut game, [4.0, 0.0]), ["refused", "key k"]);
    assert_eq!(go(&mut game, [1.0, 0.0]), ["pickup", "goal"]);
    assert_eq!(game.message(), None);
    assert_eq!([go(&mut game, [9.0, 0.0]), go(&mut game, [-9.0, 0.0])], [NOTHING; 2]);
}

#[test]
fn a_door_in_a_doorway_stops_both_ways_until_its_key_is_taken() {
    let door = |half| format!("door = [{{ points = [[0, -{half}], [0, {half}]], key = 'k' }}]");
    let key = "pickup = [{ at = [-1, 3], key = 'k' }]";
    for link in LINKS {
        for level in [
            two_rooms(&format!("{key}\n{}", door(2)), "", 2.0, link),
            two_rooms(key, &door(4), 2.0, link),
        ] {
            let mut game = play(&level);
            go(&mut game, [9.0, 0.0]);
            assert_at(game.pose(), 0, [-0.25, 0.0], 1e-6);
            go(&mut game, [-0.75, 0.0]);
            assert_eq!(go(&mut game, [0.0, 3.0]), ["key k", "door-opened"]);
            go(&mut game, [0.0, -3.0]);
            go(&mut game, [3.0, 0.0]);
            assert_eq!(game.pose().room, 1);
        }
    }
}

#[test]
fn a_plate_holds_its_door_only_while_it_is_pressed() {
    let items = "plate = [{ circle = { at = [2, 0], radius = 0.5 }, name = 'p' }]
        door = [{ points = [[5, -9], [5, 9]], plate = 'p' }]";
    for parts in [1, 200] {
        let mut game = play(&one_room(items));
        let events = go_in(parts, &mut game, [9.0, 0.0]);
        assert_eq!(events, ["plate-pressed p", "door-opened", "plate-released p", "door-closed"]);
        assert_at(game.pose(), 0, [4.75, 0.0], 1e-6);
    }
    let mut game = play(&one_room(&format!("{items}\nball = [{{ at = [1, 0] }}]")));
    assert_eq!(go(&mut game, [1.6, 0.0]), ["plate-pressed p", "door-opened"]);
    assert_eq!([go(&mut game, [0.0, 2.0]), go(&mut game, [9.0, 0.0])], [NOTHING; 2]);
    assert_at(game.pose(), 0, [10.6, 2.0], 1e-6);
}

#[test]
fn a_door_does_not_shut_on_a_body_even_one_beyond_its_portal() {
    let items = "plate = [{ points = [[-1, -2], [-0.1, -2], [-0.1, 2], [-1, 2]], name = 'p' }]
        door = [{ points = [[0, -2], [0, 2]], plate = 'p' }]";
    for link in LINKS {
        let mut game = play(&two_rooms(items, "", 0.5, link));
        assert_eq!(
            go(&mut game, [4.2, 0.0]),
            ["plate-pressed p", "door-opened", "plate-released p"]
        );
        assert_eq!(go(&mut game, [1.0, 0.0]), ["door-closed"]);
        go(&mut game, [-5.0, 0.0]);
        assert_eq!(game.pose().room, 1);
    }
}

#[test]
fn a_door_wants_its_key_and_every_plate_of_the_name() {
    let mut game = play(&one_room(
        "plate = [{ circle = { at = [0, 5], radius = 1 }, name = 'p' }, { circle = { at = [4, 0], radius = 2 }, name = 'p' }]
         ball = [{ at = [0, 5] }]
         pickup = [{ at = [5, 0], key = 'p' }]
         door = [{ points = [[9, 0], [9, 1]], plate = 'p', name = 'plain' }, { points = [[9, 2], [9, 3]], plate = 'p', key = 'p', name = 'locked' }]",
    ));
    assert_eq!(game.events(), []);
    assert_eq!(go(&mut game, [0.0, 0.0]), ["plate-pressed p"]);
    assert_eq!(go(&mut game, [3.0, 0.0]), ["plate-pressed p", "door-opened plain"]);
    assert_eq!(go(&mut game, [2.0, 0.0]), ["key p", "door-opened locked"]);
    assert_eq!(
        go(&mut game, [2.0, 0.0]),
        ["plate-released p", "door-closed plain", "door-closed locked"]
    );
}

#[test]
fn a_ball_presses_a_plate_that_wants_what_the_link_made_of_it() {
    let plate = "plate = [{ circle = { at = [1, 0], radius = 0.2 }, name = 'p', mirrored = true, size = [0.4, 0.6] }]";
    for (link, event) in [("mirror = true", "plate-pressed p"), ("", "refused p")] {
        let mut game = play(&two_rooms("ball = [{ at = [-2, 0] }]", plate, 0.5, link));
        assert_eq!(go(&mut game, [5.4, 0.0]), [event]);
        assert_eq!(
            game.message(),
            link.is_empty().then_some("This wants the ball's mirror image.")
        );
    }
}

#[test]
fn a_message_shows_within_its_area_and_lingers_after_a_narrow_one() {
    let mut game = play(&one_room(
        "message = [{ circle = { at = [0, 0], radius = 20 }, text = 'Wide' }, { circle = { at = [6, 0], radius = 0.1 }, text = 'Narrow' }]",
    ));
    assert_eq!(game.message(), Some("Wide"));
    for (by, text) in [(5.5, Some("Wide")), (2.0, Some("Narrow")), (5.0, Some("Wide")), (9.0, None)]
    {
        go(&mut game, [by, 0.0]);
        assert_eq!(game.message(), text);
    }
}

#[test]
fn a_reload_keeps_what_was_taken_and_pushed_and_a_restart_does_not() {
    let level = one_room(
        "pickup = [{ at = [1, 0], key = 'k' }, { at = [9, 9] }]
         ball = [{ at = [3, 0] }]
         door = [{ points = [[0, 2], [9, 2]], key = 'k' }]",
    );
    let mut game = play(&level);
    go(&mut game, [4.0, 0.0]);
    let edited = format!("[[room]]\nname = 'new'\npickup = [{{ at = [1, 0] }}]\n{level}");
    game.swap_world(Arc::new(World::parse(&edited).unwrap()));
    assert_at(ball(&game, 0), 1, [4.6, 0.0], 1e-6);
    go(&mut game, [0.0, 4.0]);
    assert_at(game.pose(), 1, [4.0, 4.0], 1e-6);
    assert_eq!((game.keys().count(), game.pickups_left()), (1, 2));

    game.restart();
    assert_eq!((game.pose(), game.keys().count()), (game.world().start(), 0));
    assert_at(ball(&game, 0), 1, [3.0, 0.0], 0.0);
}
