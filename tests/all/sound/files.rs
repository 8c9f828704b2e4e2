//! The files that go in, and the one that comes out.

use std::fs;

use super::*;

#[test]
fn a_bad_sound_is_an_error_at_its_line() {
    let scratch = with_tones();
    scratch.write("notes.wav", "These are not samples.");
    scratch.write("half.wav", &fs::read(scratch.path("600.wav")).unwrap()[..9000]);
    for (line, words) in [
        ("music = 'notes.wav'", "it is not WAV, Ogg Vorbis or MP3"),
        ("music = { file = 'half.wav' }", "it is cut short or damaged"),
        ("sounds = { beep = '601.wav' }", "did you mean `600.wav`"),
        ("sounds = { beep = 3 }", "expected text"),
        ("music = ['calm', 'tense']", "expected one sound"),
        ("sounds.key = { file = 'pop', range = 1 }", "unknown key `range`"),
        ("music = 'clam'", "did you mean `calm`"),
        ("music = { file = 'calm', volume = -1 }", "from 0 to 10"),
        ("music = { volume = 1 }", "has no `file`"),
    ] {
        scratch.write("level.toml", format!("# A level\n{line}\n{}", room("")));
        scratch.run(&["check", "level.toml"]).fails(1, words).fails(1, "level.toml:2:");
        scratch.run(&["record", "level.toml", "-o", "mix.wav"]).fails(1, words);
        assert!(!scratch.path("mix.wav").exists());
    }
}

#[test]
fn it_has_a_tick_for_each_move_and_is_the_same_each_time() {
    let (scratch, level) = (with_tones(), format!("music = 'calm'\n{}", room("")));
    let mix = |moves, flags| Mix::in_folder(&scratch, &level, moves, flags).0;
    assert_eq!(mix("3 0\nwait 4\npress fire\n0 1", &[]).len(), 6 * TICK);
    assert_eq!(mix("3 0\nwait 4", &["--speed", "6"]).len(), 34 * TICK);
    assert!(mix("", &[]).is_empty());
    // So that the command which F9 saves needs only another name for its output.
    assert_eq!(mix("wait 50", &["--rate", "60", "--size", "64x64"]), mix("wait 50", &[]));
}

#[test]
fn it_needs_no_adapter_and_refuses_what_it_cannot_write() {
    let scratch = with_tones();
    scratch.write("level.toml", format!("music = '600.wav'\n{}", room("")));
    let mut command = scratch.command(&["record", "level.toml", "-o", "MIX.WAV"]);
    crate::support::Outcome::of(command.env("WGPU_BACKEND", "metal"), "").succeeds();
    assert_eq!(
        hound::WavReader::open(scratch.path("MIX.WAV")).unwrap().duration(),
        4 * RATE as u32
    );

    let record = |flags: &[&str], moves| {
        scratch.run_with_input(&[&["record", "level.toml", "--moves", "-"], flags].concat(), moves)
    };
    record(&["-o", "600.wav"], "0 0").fails(1, "an input");
    record(&["-o", "mix.ogg"], "0 0").fails(2, ".wav");
    record(&["-o", "mix.wav", "--rate", "30"], "0 0").fails(1, "60 moves a second");
    record(&["-o", "mix.wav"], "wait 216001").fails(1, "an hour");
}

#[test]
fn check_warns_of_a_sound_that_a_script_names_and_the_level_lacks() {
    let scratch = with_tones();
    scratch
        .write("level.toml", format!("script = 's.rhai'\nsounds.beep = '600.wav'\n{}", room("")));
    let script =
        |name| format!("fn press(b) {{ play(\"hit\"); play(\"be\" + b);\nplay(\"{name}\", me); }}");
    scratch.write("s.rhai", script("beep"));
    scratch.run(&["check", "--strict", "level.toml"]).succeeds();
    scratch.write("s.rhai", script("bep"));
    scratch.run(&["check", "--strict", "level.toml"]).fails(1, "s.rhai:2:6").fails(1, "`beep`");
    scratch.write("s.rhai", "fn start() { volume(\"fun\", 0); }");
    let items = "sound = [{ name = 'fan', file = 'hum', at = [0, 0] }]";
    scratch.write(
        "level.toml",
        format!("script = 's.rhai'\nsounds.door_opened = 'none'\n{}", room(items)),
    );
    scratch.run(&["check", "--strict", "level.toml"]).fails(1, "`fan`").fails(1, "`door-opened`");
    scratch.write("s.rhai", "fn start() { play(\"door_\" + state.how); }");
    scratch.run(&["check", "--strict", "level.toml"]).succeeds();
    scratch.write("s.rhai", "fn start() { leave(\"../level.toml\"); }");
    scratch.run(&["check", "--strict", "level.toml"]).fails(1, "within this level's folder");
    for (call, help) in
        [("play(\"hit\", { volume: 1 })", "`#{`"), ("actor(\"a\").volume = 1", "a name first")]
    {
        scratch.write("s.rhai", format!("fn start() {{ {call}; }}"));
        scratch.run(&["check", "s.rhai"]).fails(1, help);
    }
}
