//! Scripts in a game: their hooks, what they can call, and how they are stopped.

use glam::{DVec2, dvec2};

use super::{actor, assert_at, go, one_room, scripted, two_rooms, wait};
use crate::game::scripting::ENGINE;
use crate::game::{EventKind, Game};
use crate::property::memory;
use crate::script::{Hook, function_names, sandbox};

const LONER: &str = "actor = [{ name = 'a', at = [3, 0], script = 's.rhai' }]";

/// What is printed in so many ticks, with the start's.
fn printed(game: &mut Game, ticks: u32, by: impl Into<DVec2> + Copy) -> Vec<String> {
    let mut lines = Vec::new();
    for _ in 0..ticks {
        game.tick(by.into()).unwrap();
        let prints = game.events().iter().filter(|event| event.kind == EventKind::Print);
        lines.extend(prints.map(|event| event.text.as_deref().unwrap().to_owned()));
    }
    lines
}

/// What some statements print, as the first tick of an actor among these items.
fn output(items: &str, statements: &str) -> Vec<String> {
    let level =
        one_room(&format!("{items}\n[[room.actor]]\nname = 'a'\nat = [3, 0]\nscript = 's.rhai'"));
    printed(&mut scripted(&level, &format!("fn tick() {{ {statements} }}")), 1, DVec2::ZERO)
}

/// The statements are on line 2, and fail within so many ticks.
#[track_caller]
fn assert_fails(statements: &str, words: &str) {
    let script = format!(
        "fn tick() {{\n{statements}\n}}\nfn deep(n) {{ [[[[[[[[deep(n + 1)]]]]]]]] }} fn timer(name) {{}}"
    );
    let mut game = scripted(&one_room(LONER), &script);
    let (fault, mebibytes) = memory::peak(|| (0..3_000).find_map(|_| game.tick(DVec2::ZERO).err()));
    let fault = fault.expect(statements).to_string();
    assert!(fault.contains("s.rhai:2:") && fault.contains(words), "{fault}");
    assert!(mebibytes < 300.0, "{statements} took {mebibytes} MiB");
    assert!(game.tick(DVec2::ZERO).is_ok() && game.script_fault().is_some(), "it is told once");
}

#[test]
fn each_hook_is_called_when_it_should_be() {
    let script = "
        fn start() { print(`start ${me.name} ${state.given}`); after(0.05, \"once\"); every(0.5, \"again\"); }
        fn tick() { if ticks() == 1 { print(`tick ${time() * 60}`) } }
        fn timer(name) { print(`${name} ${ticks()}`); if ticks() == 60 { cancel(name) } }
        fn press(button) { print(`press ${button} ${held(button)} ${pointer()}`) }
        fn release(button) { print(`release ${button}`) }
        fn touch(other) { print(`touch ${other}`) }
        fn cross(portal) { print(`cross ${portal} to ${me.room}`) }
        fn bump(normal) { print(`bump ${normal}`) }
        fn event(what) { print(`${what.kind} ${what.name} in ${what.room}`) }";
    let in_a = "pickup = [{ name = 'coin', at = [-4, 1] }]
        actor = [{ name = 'a', at = [-5, 0], velocity = [8, 0], solid = false, script = 's.rhai', state = { given = [1, 'two'] } }]";
    let mut game =
        scripted(&two_rooms(in_a, "[[room.wall]]\npoints = [[1, -9], [1, 9]]", 1.0, ""), script);
    game.press("fire");
    game.aim(dvec2(1.5, -2.0)).unwrap();
    let mut lines = printed(&mut game, 100, DVec2::ZERO);
    game.release("fire");
    lines.extend(printed(&mut game, 1, DVec2::Y));
    let expected = [
        "start a [1, \"two\"]",
        "press fire true vec(1.5, -2)",
        "tick 1",
        "once 3",
        "touch the player",
        "again 30",
        "cross p to b",
        "bump vec(-1, 0)",
        "again 60",
        "release fire",
        "pickup coin in a",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn state_lasts_and_can_be_changed_in_place() {
    let script = "
        const STEP = vec(1, 0) * 2;
        fn start() { state.list = []; state.map = #{ deep: #{ n: 0 } }; level.score = 0; }
        fn tick() { grow(); me.velocity.y += 1; me.velocity += STEP;
                    print(`${state.list} ${state.map.deep.n} ${player.state.score} ${me.velocity} ${\"x\" in state}`) }
        fn grow() { state.list.push(ticks()); state.list[0] += 10; state.map.deep.n += 1; level.score += 5; }";
    let lines = printed(&mut scripted(&one_room(LONER), script), 2, DVec2::ZERO);
    assert_eq!(lines, ["[11] 1 5 vec(2, 1) false", "[21, 2] 2 10 vec(4, 2) false"]);
}

#[test]
fn a_script_asks_of_the_space() {
    let items = "wall = [{ points = [[1, -4], [1, 1]] }]\n[[room.actor]]\nname = 'b'\nat = [3, 2]";
    let lines = output(
        items,
        "let ray = cast(me, vec(-9, 0)); print(`${ray.hit} ${ray.distance} ${ray.normal} ${ray.actor}`);
         let ray = cast(me, [0, 9]); print(`${ray.hit} ${ray.distance} ${ray.actor.name}`);
         print(see(me, player) == ()); print(see(me, actor(\"b\"))); print(see(me, actor(\"b\"), 1) == ());
         print(visible(me));
         let length = 0; for by in path(me, player) { length += by.length } print(round(length * 1000));
         print(moved(me, [0, 3]).at); print(to_view(me, to_room(me, [1, 2])));",
    );
    let expected = [
        "wall 2 vec(1, 0) ",
        "actor 1.75 b",
        "true",
        "vec(0, 2)",
        "true",
        "[b]",
        "3650",
        "vec(3, 3)",
        "vec(1, 2)",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_script_makes_and_removes_actors() {
    let level = one_room(&format!(
        "{}, {{ name = 'egg', at = [0, 0], template = true, radius = 0.1, script = 's.rhai' }}]",
        LONER.trim_end_matches(']')
    ));
    let script = "
        fn start() { print(`${me.name} ${state.from}`) }
        fn tick() {
            if me.name == \"egg\" { if ticks() == 3 { remove(me); remove(me); print(me.exists); } return; }
            if ticks() == 2 { let egg = spawn(\"egg\", place(\"a\", [5, 5])); egg.state.from = me.name; state.egg = egg; }
            print(actors(\"egg\").len());
        }";
    let mut game = scripted(&level, script);
    assert_eq!(printed(&mut game, 4, DVec2::ZERO), ["a ", "0", "1", "egg a", "1", "false", "0"]);
    assert_eq!(game.actors().count(), 1);
}

#[test]
fn a_script_works_doors_lamps_text_and_the_level() {
    let level = format!(
        "script = 's.rhai'\n{}",
        one_room(
            "door = [{ name = 'd', points = [[1, -1], [1, 1]] }]\nlight = [{ at = [0, 0] }, { name = 'l', at = [0, 1] }]"
        )
    );
    let script = "fn press(button) { switch button {
        \"1\" => { open(\"d\"); lamp(\"l\", 0.5); say(\"Open\", 0.1); counter(\"Score\", 3); }
        \"2\" => { print(\"bye\"); restart() }
        \"3\" => go_to(\"more/two.toml\"),
    } }";
    let mut game = scripted(&level, script);
    assert!(game.is_still());
    game.press("1");
    assert!(!game.is_still());
    game.tick(DVec2::X * 2.0).unwrap();
    assert_at(game.pose(), 0, [2.0, 0.0], 1e-12);
    assert_eq!(
        (game.message(), Vec::from_iter(game.counters())),
        (Some("Open"), vec![("Score", 3.0)])
    );
    assert_eq!(Vec::from_iter(game.lights.iter().map(|it| it.strength)), [1.0, 0.5]);
    wait(&mut game, 6);
    assert!(game.message().is_none() && game.is_still());
    game.press("2");
    assert_eq!(printed(&mut game, 1, DVec2::ZERO), ["bye"]);
    assert_eq!((game.pose().at, game.is_open("d"), game.ticks()), (DVec2::ZERO, Ok(false), 8));
    assert!(game.is_held("2") && game.counters().count() == 0 && game.lights.is_empty());
    game.press("3");
    wait(&mut game, 1);
    assert_eq!((game.goal_reached(), game.next_level()), (true, Some("more/two.toml")));
}

#[test]
fn chance_is_the_same_in_every_game() {
    // SplitMix64's first two numbers from a state of zero.
    let expected = [0xe220_a839_7b1d_cdaf_u64, 0x6e78_9e6a_a1b9_65f4]
        .map(|it| (it >> 11) as f64 / 2f64.powi(53));
    let mut game = scripted(&one_room(LONER), "fn tick() { print(random()) }");
    for _ in 0..2 {
        assert_eq!(printed(&mut game, 2, DVec2::ZERO), expected.map(|it| it.to_string()));
        game.restart();
    }
    let lines = output(
        "",
        "seed(7); print(random(2, 3)); seed(7); print(random(2, 3)); seed(8); print(random(2, 3))",
    );
    assert!(
        lines[0] == lines[1] && lines[1] != lines[2] && lines.iter().all(|it| it.starts_with("2."))
    );
}

#[test]
fn a_script_relinks_and_places_portals() {
    let script = "fn start() {
        put_portal(\"far\", \"b\", [9, -1], [9, 1]);
        link(\"a/p.left\", \"far.left\", #{ mirror: true });
        print(`${has_portal(\"far\")} ${shoot_portal(\"back\", me, [1, 1], 1, \"blue\")}`);
        remove_portal(\"back\");
    }";
    let mut game = scripted(&format!("script = 's.rhai'\n{}", two_rooms("", "", 1.0, "")), script);
    assert_eq!(printed(&mut game, 1, [6.0, 0.0]), ["true true"]);
    assert_at(game.pose(), 1, [8.0, 0.0], 1e-9);
    assert!(game.pose().is_mirrored() && !game.has_portal("back"));
}

#[test]
fn a_fault_is_told_at_its_line_in_plain_words() {
    assert_fails("throw \"no\\x1b[2J\";", "no\\u{1b}[2J");
    assert_fails("state.count += 1;", "has not been set");
    assert_fails("me.velocty = vec(1, 0);", "did you mean `velocity`?");
    assert_fails("me.name = \"b\";", "`name` cannot be set");
    assert_fails("me.velocity = 3;", "expected a vector");
    assert_fails("me.velocity = vec(1, 0) / 0;", "finite");
    assert_fails("me.radius = 0;", "`radius` must be from");
    assert_fails("me.color = \"blu\";", "not a colour");
    assert_fails("see(me, player, 1).x;", "of `()`");
    assert_fails("spwan(me);", "did you mean `spawn`?");
    assert_fails("spawn(\"aa\", me);", "did you mean `a`?");
    assert_fails("open(1);", "does not take (whole number)");
    assert_fails("remove(player);", "cannot be removed");
    assert_fails(
        "if state.it == () { state.it = spawn(me); remove(state.it) } else { state.it.at }",
        "removed",
    );
    assert_fails("me.script = \"other.rhai\";", "neither built in");
    assert_fails("link(\"a\", \"b\");", "no portal");
    assert_fails("1 / 0;", "zero");
    assert_fails("throw 1;", "it ran as the actor `a` that began at [3, 0] in `a`");
    assert_fails("if state.awake {}", "has not been set");
    assert_fails("me.velocity = toward(player);", "take its `distance` or `velocity`");
    assert_fails("me == \"player\";", "an actor is no text");
    assert_fails("go_to(\"three.toml\");", "is not there");
    for path in
        ["../up.toml", "/etc/a.toml", "C:\\\\a.toml", "secret.txt", "a\\\\..\\\\..\\\\b.toml"]
    {
        assert_fails(&format!("go_to(\"{path}\");"), "within this level's folder");
    }
}

#[test]
fn a_script_that_loops_is_stopped() {
    for inside in [
        "",
        "try { loop {} } catch {}",
        "let a = []; a.pad(20000, 0);",
        "print(1);",
        "\"a\".pad(20000, 'x');",
        "say(\"a\");",
        "see(me, player);",
        "path(me, player, 0.1);",
        "toward(player);",
        "actors();",
        "put_portal(\"p\", \"a\", [9, random()], [9, 5]);",
    ] {
        assert_fails(&format!("loop {{ {inside} }}"), "limit of 1,000,000 operations");
    }
    assert_fails("let a = []; a.pad(20000, 0); loop { let b = a; }", "operations");
    assert_fails("deep(0);", "nested past the limit");
}

#[test]
fn a_script_that_hoards_is_stopped() {
    assert_fails("let a = [1]; loop { a += a; }", "20,000 items");
    assert_fails("let a = \"ab\"; loop { a += a; }", "20,000 items");
    assert_fails("let a = []; a.pad(9999999999, 0);", "operations");
    assert_fails("let a = \"\"; a.pad(9999999999, 'a');", "operations");
    assert_fails("let s = \"\"; s.pad(19999, \"a\"); s.replace(\"\", s);", "operations");
    assert_fails("let a = []; loop { a = [a]; }", "16 deep");
    assert_fails("let a = []; a.pad(9000, 0); let b = a; for i in 0..9000 { b[i] = a; }", "limit");
    assert_fails("let a = []; a.pad(9000, 0); state[`${ticks()}`] = a;", "1,000,000 items");
    assert_fails("for i in 0..99 { after(9, `${ticks()} ${i}`) }", "64 timers");
    assert_fails("counter(`${ticks()}`, 1);", "16 counters");
    assert_fails(
        "for i in 0..3000 { spawn(place(\"a\", [i * 2, ticks() * 2])); }",
        "20,000 actors",
    );
}

#[test]
fn scripts_that_breed_or_crowd_a_tick_are_stopped() {
    let mut game = scripted(&one_room(LONER), "fn start() { remove(me); spawn(\"a\", me); }");
    assert!(game.tick(DVec2::ZERO).unwrap_err().to_string().contains("limit"));
    let mut game = scripted(&one_room(LONER), "fn start() { me.script = \"s.rhai\"; }");
    assert!(game.tick(DVec2::ZERO).unwrap_err().to_string().contains("in one tick"));
}

#[cfg(feature = "app")]
#[test]
fn a_new_version_keeps_the_state_and_gives_way_to_the_old_if_it_fails() {
    let version =
        |body: &str| format!("fn start() {{ state.n = 0 }} fn tick() {{ state.n += 1; {body} }}");
    let swap = |game: &mut Game, body| {
        game.swap_scripts(scripted(&one_room(LONER), &version(body)).world())
    };
    let mut game = scripted(&one_room(LONER), &version("print(`one ${state.n}`)"));
    assert_eq!(printed(&mut game, 1, DVec2::ZERO), ["one 1"]);
    swap(&mut game, "print(`two ${state.n}`)");
    assert_eq!(printed(&mut game, 1, DVec2::ZERO), ["two 2"]);
    for (faulty, next) in [("throw 1", "two 4"), ("loop {}", "two 6")] {
        swap(&mut game, faulty);
        assert!(game.tick(DVec2::ZERO).is_err());
        assert_eq!(printed(&mut game, 1, DVec2::ZERO), [next]);
    }
    swap(&mut game, "print(`three ${state.n}`)");
    assert!(game.script_fault().is_none());
    game.restart();
    assert_eq!(printed(&mut game, 1, DVec2::ZERO), ["three 1"]);
}

#[test]
fn a_step_runs_no_script_but_its_events_are_heard_later() {
    let level = format!("script = 's.rhai'\n{}", one_room("pickup = [{ at = [1, 0] }]"));
    let mut game =
        scripted(&level, "fn event(what) { player.velocity = vec(0, 6); print(what.kind) }");
    assert_eq!(go(&mut game, [1.0, 0.0]), ["pickup"]);
    assert_eq!(printed(&mut game, 11, DVec2::ZERO), ["pickup"]);
    assert_at(game.pose(), 0, [1.0, 1.0], 1e-9);
}

#[test]
fn removing_a_shot_on_a_touch_still_lets_its_target_read_it() {
    let level = one_room(
        "actor = [{ name = 'shot', at = [2, 0], velocity = [9, 0], solid = false, script = 'shot', state = { harm = 7 } },
                  { name = 'a', at = [3, 0], script = 's.rhai' }]",
    );
    let mut game =
        scripted(&level, "fn touch(other) { print(`${other.name} ${other.state.harm}`) }");
    assert_eq!(printed(&mut game, 30, DVec2::ZERO), ["shot 7"]);
    assert!(game.find_actor("shot").is_none() && actor(&game, "a").velocity == DVec2::ZERO);
}

#[test]
fn the_reference_names_every_function_property_and_hook() {
    let page = include_str!("../../../docs/script-reference.md");
    let plain = function_names(&sandbox(|_| None));
    let own = function_names(&ENGINE).into_iter().filter(|name| !plain.contains(name));
    let names = Vec::from_iter(own.chain(Hook::ALL.map(Hook::signature)));
    assert!(names.len() > 60);
    for name in &names {
        let word = name.rsplit(['$', ' ']).next().unwrap();
        let is_named = ["`", "("].iter().any(|end| page.contains(&format!("`{word}{end}")));
        assert!(is_named || name.starts_with("index$"), "the reference lacks `{word}`");
    }
}

#[test]
fn a_timer_with_no_hook_is_a_fault() {
    let game = scripted(&one_room(LONER), "fn start() { after(1, \"boom\") } fn boom() {}");
    assert!(game.script_fault().unwrap().to_string().contains("`fn timer(name)`"));
}

#[test]
fn state_that_nothing_reads_and_a_door_that_nothing_opens_are_warned_of() {
    let items = "door = [{ name = 'd', points = [[1, 0], [1, 1]] }]
        actor = [{ at = [3, 0], script = ['chase', 's.rhai'], state = { sigth = 3, own = 1 } }]";
    let warnings = |script| scripted(&one_room(items), script).world().warnings();
    let (door, key) = (
        "script: nothing in the level opens this door",
        "script: no script reads `sigth` of this `state`",
    );
    assert_eq!(warnings("fn tick() { state.own }"), [door, key]);
    assert_eq!(warnings("fn tick() { open(\"d\"); state[\"own\"] }"), [key]);
}

#[test]
fn state_keeps_no_spare_memory() {
    let script = "fn tick() { for i in 0..20 { let k = `${ticks()} ${i}`; state[k] = []; state[k].pad(19000, 0); state[k].truncate(1); } }";
    let mut game = scripted(&one_room(LONER), script);
    assert!(memory::peak(|| wait(&mut game, 10)).1 < 5.0);
}

#[test]
fn catching_the_limit_on_work_does_not_help() {
    let mut game =
        scripted(&one_room(LONER), "fn tick() { let x = 0; try { loop { x += 1; } } catch {} }");
    assert!(game.tick(DVec2::ZERO).unwrap_err().to_string().contains("1,000,000 operations"));
}

#[test]
fn new_scripts_start_once_and_before_their_other_hooks() {
    let level = one_room(&format!(
        "{}, {{ name = 't', at = [0, 5], template = true, script = 's.rhai' }}]",
        LONER.trim_end_matches(']')
    ));
    let script = "fn start() { print(me.name); after(0, \"a\"); after(0, \"b\"); }
        fn timer(name) { cancel(\"b\"); if name == \"b\" { throw name } }
        fn tick() { if me.name == \"a\" {
            let first = spawn(\"t\", me); spawn(\"t\", me); first.script = \"s.rhai\";
            me.script = [\"shot\", \"patrol\"];
        } }";
    assert_eq!(printed(&mut scripted(&level, script), 3, DVec2::ZERO), ["a", "t", "t"]);
}

#[test]
fn a_win_outlasts_a_restart_in_its_tick() {
    let mut game = scripted(&one_room(LONER), "fn tick() { restart(); win(); }");
    wait(&mut game, 1);
    assert!(game.goal_reached());
}

#[test]
fn the_tag_at_a_place_is_that_of_the_topmost_shape_with_one() {
    let items = "tag = 7
        shape = [
          { circle = { at = [0, 0], radius = 1 }, tag = 0.1, layer = 1 },
          { circle = { at = [0, 0], radius = 5 }, tag = 2, holes = [{ at = [0, 3], radius = 1 }] },
          { circle = { at = [-3, 0], radius = 1 }, tag = 0 },
          { circle = { at = [0, 0], radius = 9 }, layer = 5 },
        ]";
    let asks =
        "for at in [[0, 0], [2, 0], [-3, 0], [0, 3], [8, 0]] { print(tag_at(place(\"a\", at))) }";
    assert_eq!(output(items, asks), ["0.1", "2", "0", "7", "7"]);
}

#[test]
fn a_script_can_ask_where_a_portal_would_fit() {
    let items = "wall = [{ points = [[-4, -3], [4, -3], [4, 3], [-4, 3]], closed = true }]";
    let asks = "let fit = fit_portal(\"p\", me, [0, 1], 4);
        print(`${fit.place.at} ${fit.normal} ${has_portal(\"p\")} ${fit_portal(\"p\", me, [0, 1], 9) == ()}`)";
    assert_eq!(output(items, asks), ["vec(2, 2.99) vec(0, -1) false true"]);
}

#[test]
fn a_facing_that_a_script_sets_wins_over_the_motion_of_that_tick() {
    let script = "fn tick() { if ticks() < 3 { me.facing = [0, 2]; } }";
    let items = "actor = [{ name = 'a', at = [3, 0], velocity = [1, 0], script = 's.rhai' }]";
    let mut game = scripted(&format!("script = 's.rhai'\n{}", one_room(items)), script);
    for facing in [DVec2::Y, DVec2::Y, DVec2::X] {
        game.tick(DVec2::X / 10.0).unwrap();
        let player = game.actor(game.player()).unwrap();
        assert_eq!([player.facing, super::actor(&game, "a").facing], [facing; 2]);
    }
}

#[test]
fn leaving_is_no_win_and_the_first_end_holds() {
    let mut game =
        scripted(&one_room(LONER), "fn tick() { restart(); leave(\"more/two.toml\"); win(); }");
    wait(&mut game, 1);
    assert_eq!((game.is_left(), game.next_level()), (true, Some("more/two.toml")));
    assert!(!game.goal_reached() && game.events().is_empty() && game.effects.is_still());
    let mut game = scripted(&one_room(LONER), "fn tick() { win(); leave(); }");
    wait(&mut game, 1);
    assert!(game.goal_reached() && !game.is_left());
    assert_fails("leave(\"three.toml\");", "is not there");
    assert_fails("leave(\"../two.toml\");", "within this level's folder");
}
