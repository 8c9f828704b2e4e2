//! Actors, the images of bodies, and scripts with their state.

use glam::{UVec2, dvec2};

use super::*;
use crate::assets::{Color, Filter};
use crate::script::Literal;

fn with_actor(keys: &str) -> String {
    in_room(&format!("[[room.actor]]\nat = [0, 0]\n{keys}"))
}

fn actor(keys: &str) -> Actor {
    sound(&with_actor(keys)).rooms.remove(0).objects.actors.remove(0)
}

fn files(behaviour: &Behaviour) -> Vec<String> {
    behaviour.script.iter().map(|script| Location::disk(&script.value.source.name).name()).collect()
}

#[test]
fn every_key_of_an_actor_is_read() {
    let bat = sound(EVERY_KEY).rooms.remove(0).objects.actors.remove(0);
    assert_eq!((bat.name.as_deref(), bat.at, bat.radius), (Some("bat"), dvec2(2.0, 3.0), 0.4));
    assert_eq!((bat.color, bat.velocity), (Color::rgb(128, 0, 128), dvec2(3.0, -1.0)));
    assert_eq!([bat.bounce, bat.drag, bat.mass, bat.speed], [0.5, 0.25, 4.0, 5.0]);
    assert_eq!([bat.solid, bat.hidden, bat.template], [false, true, true]);
    assert_eq!(bat.light.map(|glow| glow.range), Some(4.0));
    assert_eq!(files(&bat.behaviour), ["patrol.rhai", "rules.rhai"]);

    let (state, number) = (bat.behaviour.state.unwrap(), Literal::Number);
    let point = Literal::List(vec![number(1.0), number(2.0)]);
    assert_eq!(state["points"], Literal::List(vec![point]));
    assert_eq!(
        [&state["cross"], &state["says"]],
        [&Literal::Bool(true), &Literal::Text("eek".into())]
    );
    assert_eq!(state["nest"], Literal::Table([("eggs".into(), number(2.0))].into()));

    let picture = bat.picture.0.unwrap();
    assert_eq!((picture.frames.len(), picture.frames[3].size()), (4, UVec2::new(2, 1)));
    assert_eq!((picture.size(9.0), picture.filter), (dvec2(1.0, 3.0), Filter::Smooth));
    assert_eq!(
        (picture.fps, picture.is_only_in_motion, picture.facing),
        (12.0, true, Facing::Flip)
    );
}

#[test]
fn what_scripts_work_and_the_images_of_other_bodies_are_read() {
    let level = sound(EVERY_KEY);
    let (behaviour, yard) = (&level.settings.behaviour, &level.rooms[0]);
    assert_eq!(files(behaviour), ["rules.rhai"]);
    assert_eq!(behaviour.state.as_ref().unwrap()["lives"], Literal::Number(3.0));
    assert_eq!(yard.scenery.lights[0].name.as_deref(), Some("lamp"));
    assert_eq!(yard.objects.doors[1].name.as_deref(), Some("hatch"));
    let (ball, pickup) = (&yard.objects.balls[0], &yard.objects.pickups[0]);
    let pictures = [&level.player.picture, &ball.picture, &pickup.picture];
    let pictures = pictures.map(|it| it.0.as_deref().map(|it| (it.frames.len(), it.facing)));
    assert_eq!(pictures, [(1, Facing::Fixed), (1, Facing::Turn), (4, Facing::Fixed)].map(Some));
}

#[test]
fn an_actor_has_the_defaults_of_the_contract() {
    let plain = actor("");
    assert_eq!((plain.radius, plain.velocity), (0.25, dvec2(0.0, 0.0)));
    assert_eq!((plain.bounce, plain.speed), (0.0, 2.0));
}

#[test]
fn the_size_and_filter_of_an_image_follow_from_one_frame() {
    let picture = |keys| actor(&format!("image = 'sheet.png'\n{keys}")).picture.0.unwrap();
    assert_eq!(picture("").filter, Filter::Smooth);
    let fifth = picture("frames = 5");
    assert_eq!((fifth.filter, fifth.size(6.5)), (Filter::Pixel, dvec2(13.0, 64.0)));
    assert_eq!(picture("frames = 5\nimage_size = 26").size(1.0), dvec2(26.0, 128.0));
}

#[test]
fn each_slip_in_an_actor_gives_one_error() {
    for (keys, marked, words) in [
        ("bounce = 1.5", "1.5", "from 0 to 1"),
        ("mass = -1", "-1", "from 0 to"),
        ("template = true", "[[room.actor]]", "no `name`"),
        ("light = { rang = 2 }", "rang", "in this carried light"),
        ("fps = 4", "4", "there is no `image`"),
        ("image = 'brik.png'\nframes = 2", "'brik", "did you mean `brick.png`?"),
        ("image = 'brick.png'\nframes = 3", "3", "4x2 pixels cannot be cut into 3x1"),
        ("image = 'brick.png'\nframes = 0.5", "0.5", "equal frames"),
        ("image = 'brick.png'\nfacing = 'flop'", "'flop'", "`flip`"),
        ("script = 'chaes'", "'chaes'", "did you mean `chase`?"),
        ("script = 'rules'", "'rules'", "did you mean `rules.rhai`?"),
        ("script = ['chase', 'gone.rhai']", "'gone", "is not there"),
        ("script = ['chase', 3]", "3", "found"),
        ("state = 3", "3", "{ name = value }"),
        ("state = { born = 1979-05-27 }", "1979", "found"),
    ] {
        one_error(&with_actor(keys), marked, &[words]);
    }
}

#[cfg(feature = "app")]
#[test]
fn a_fault_in_a_script_is_told_once_with_its_own_line() {
    let text = format!("script = 'broken.rhai'\n{}", with_actor("script = 'broken.rhai'"));
    let Reading { diagnostics, files, .. } = reading(&text);
    let [error] = &diagnostics[..] else { panic!("{diagnostics:?}") };
    assert_eq!(&text[error.span.clone()], "'broken.rhai'");
    assert!(error.inner_place().unwrap().contains("broken.rhai:2:"), "{error:?}");
    assert_eq!(Vec::from_iter(files.iter().map(Location::name)), ["broken.rhai"]);
}

#[test]
fn the_limits_on_actors_scripts_in_a_list_frames_and_state() {
    let crowd = in_room(&format!("actor = [{}]", "{ at = [0, 0] },".repeat(20_000)));
    sound(&crowd);
    let one_more = crowd + "[[room]]\nname = 'b'\nactor = [{ at = [7, 7] }]";
    one_error(&one_more, "", &["20,000 actors"]);

    let scripts = |last| format!("script = [{}{last}]", "'chase',".repeat(16));
    assert_eq!(actor(&scripts("")).behaviour.script.len(), 16);
    one_error(&with_actor(&scripts("'patrol'")), "'patrol'", &["16 scripts"]);

    let frames = |grid| format!("image = 'sheet.png'\nframes = {grid}");
    assert_eq!(actor(&frames("[13, 64]")).picture.0.unwrap().frames.len(), 832);
    one_error(&with_actor(&frames("[65, 16]")), "[65", &["1024 at most"]);

    let state = |count| format!("state = {{ all = [{}] }}", "0,".repeat(count));
    actor(&state(19_999));
    one_error(&with_actor(&state(20_000)), "0,]", &["20,000 items"]);
}

#[test]
fn the_limit_on_files_of_scripts() {
    let folder = tempfile::tempdir().unwrap();
    let actors = (0..257).map(|number| {
        fs::write(folder.path().join(format!("{number}.rhai")), "").unwrap();
        format!("[[room.actor]]\nat = [0, 0]\nscript = '{number}.rhai'\n")
    });
    let actors = Vec::from_iter(actors);
    let errors = |count: usize| {
        let source = Source::new("", in_room(&actors[..count].concat()));
        read(&source, Some(&Location::disk(folder.path()))).diagnostics
    };
    assert_eq!(errors(256), []);
    assert!(errors(257)[0].message.contains("256 scripts"));
}
