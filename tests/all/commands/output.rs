//! What every command that writes a file promises.

use unflat::Image;

use super::*;

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
<tileset firstgid="1" source="set.tsx"/></map>"#;

#[test]
fn no_command_writes_over_an_input() {
    let scratch = two_rooms();
    let dot = Image::from_rgba(1, 1, RED.into()).unwrap();
    run(&scratch, "new look look").succeeds();
    for name in ["hut.png", "film/000002.png", "look/texture.png"] {
        dot.save(scratch.write(name, "")).unwrap();
    }
    let sprites = "{ image = 'hut.png', at = [0, 0] }, { image = 'film/000002.png', at = [1, 0] }";
    scratch.write("hut.toml", format!("[[room]]\nname = 'r'\nsprite = [{sprites}]"));

    scratch.write("walk.gif", "1 0\n1 0");
    scratch.write("map.tmx", MAP);
    scratch.write("set.tsx", "<tileset><image source='hut.png'/></tileset>");
    for (line, input) in [
        ("render hut.toml -o ./film/../hut.png", "hut.png"),
        ("render two.toml --look look -o look/texture.png", "look/texture.png"),
        ("map hut.toml -o hut.png", "hut.png"),
        ("record hut.toml --moves walk.gif -o film", "film/000002.png"),
        ("record two.toml --moves walk.gif -o walk.gif", "walk.gif"),
        ("import map.tmx -o map.tmx --force", "map.tmx"),
        ("import map.tmx -o set.tsx --force", "set.tsx"),
        ("import map.tmx -o hut.png --force", "hut.png"),
    ] {
        let before = fs::read(scratch.path(input)).unwrap();
        run(&scratch, line).fails(1, "would replace");
        assert_eq!(fs::read(scratch.path(input)).unwrap(), before, "{line}");
    }
    assert_eq!(names(&scratch, "film"), ["000002.png"]);
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_keeps_the_older_files_and_gets_no_litter() {
    let scratch = Scratch::new();
    scratch.write("moves", "1 0\n1 0");
    let olds = ["a.gif", "a.png", "a.toml", "film/000001.png", "look/surface.wgsl"];
    olds.iter().for_each(|name| _ = scratch.write(name, "older"));
    for line in [
        "render cube --size 200x200 -o a.png",
        "map cube -o a.png",
        "record cube --size 200x200 --moves moves -o a.gif",
        "record cube --size 200x200 --moves moves -o film",
        "new level a.toml --force",
        "new level new/folder/a.toml",
        "new look look --force",
    ] {
        // No file may grow past one block.
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", r#"ulimit -f 1; exec "$0" "$@""#, env!("CARGO_BIN_EXE_unflat")]);
        shell
            .args(words(line))
            .current_dir(scratch.path(""))
            .env("MESA_SHADER_CACHE_DISABLE", "true");
        Outcome::of(&mut shell, "").fails(1, "cannot write");
    }
    assert!(olds.iter().all(|name| scratch.read(name) == "older"));
    assert_eq!(names(&scratch, ""), ["a.gif", "a.png", "a.toml", "film", "look", "moves"]);
    assert_eq!(
        [names(&scratch, "film"), names(&scratch, "look")],
        [["000001.png"], ["surface.wgsl"]]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_recording_leaves_nothing() {
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    let scratch = two_rooms();
    scratch.write("long", "0 0\n".repeat(100_000));
    scratch.write("short", "0 0\n".repeat(1000));
    let is_drawing = |process: u32| {
        let open = fs::read_dir(format!("/proc/{process}/fd")).unwrap().flatten();
        let mut paths = open.filter_map(|entry| entry.path().read_link().ok());
        paths.any(|path| path.starts_with(scratch.path("")) && !path.exists())
    };
    let is_writing =
        |_| fs::read_dir(scratch.path("new/film")).is_ok_and(|mut it| it.next().is_some());
    let moments: [&dyn Fn(u32) -> bool; 2] = [&is_drawing, &is_writing];
    for (flags, moment, signal) in [
        ("long -o a.gif", 0, libc::SIGINT),
        ("long -o new/film", 0, libc::SIGKILL),
        ("short -o new/film", 1, libc::SIGINT),
        ("short -o new/film", 1, libc::SIGTERM),
    ] {
        let line = format!("record two.toml --size 8x8 --samples 1 --moves {flags}");
        let mut command = scratch.command(&words(&line));
        // SAFETY: `signal` may be called after a fork. A shell's background job ignores Ctrl-C.
        unsafe { command.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL))) };
        let mut child = command.spawn().unwrap();
        while !moments[moment](child.id()) {
            assert_eq!(child.try_wait().unwrap(), None, "{line}");
            std::thread::yield_now();
        }
        // SAFETY: it takes plain numbers, and the child has not been waited for.
        unsafe { libc::kill(child.id() as i32, signal) };
        assert_eq!(child.wait().unwrap().signal(), Some(signal), "{line}");
        // A signal that comes after the last draft lets all the frames through.
        if scratch.path("new/film/001000.png").exists() {
            assert_eq!(names(&scratch, "new/film").len(), 1000);
            fs::remove_dir_all(scratch.path("new")).unwrap();
        }
        assert_eq!(names(&scratch, ""), ["long", "short", "two.toml"], "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_link_or_a_pipe_is_written_through_and_stays() {
    let scratch = two_rooms();
    scratch.write("real.toml", "older");
    std::os::unix::fs::symlink("real.toml", scratch.path("link.toml")).unwrap();
    run(&scratch, "new level link.toml --force").succeeds();
    assert!(scratch.path("link.toml").is_symlink());
    let piped = run(&scratch, "new level /dev/stdout --force").succeeds().stdout;
    assert!(piped.contains("[[room]]") && piped == scratch.read("real.toml"));
    let mut log = tempfile::tempfile_in(scratch.path("")).unwrap();
    let mut command = scratch.command(&words("new level /dev/stdout --force"));
    assert!(command.stdout(log.try_clone().unwrap()).output().unwrap().status.success());
    assert_eq!(std::io::read_to_string(&mut log).unwrap(), piped);
    assert_eq!(names(&scratch, ""), ["link.toml", "real.toml", "two.toml"]);
    run(&scratch, "new level two.toml/a.toml").fails(1, "a file is in the place of a folder");
}

#[test]
fn a_film_that_cannot_be_written_is_refused_before_it_is_drawn() {
    let scratch = Scratch::new();
    scratch.write("a.gif/kept", "");
    // The move is cut short, and the warning shows that its frame was begun.
    scratch.write("moves", "2000 0");
    scratch.write("thin.toml", THIN_LOOP);
    let record = |to| run(&scratch, &format!("record thin.toml --moves moves --size 8x8 -o {to}"));
    assert!(record("b.gif").succeeds().stderr.contains("cut short"));
    assert!(!record("a.gif").fails(1, "it is a folder").stderr.contains("cut short"));
}

#[test]
fn data_on_standard_output_cannot_steer_the_terminal_and_reads_back_the_same() {
    let (scratch, text) = (Scratch::new(), "a\u{9b}2J\u{202e}b\u{7f}");
    let message = r#"text = "a\u009b2J\u202eb\u007f", circle = { at = [2, 0], radius = 1 }"#;
    scratch.write("a.toml", format!("[[room]]\nname = 'r'\nmessage = [{{ {message} }}]"));
    let outcome = scratch.run_with_input(&words("walk a.toml --moves -"), "2 0").succeeds();
    assert!(outcome.stdout.is_ascii() && !outcome.stdout.contains('\u{7f}'));
    assert_eq!(outcome.json_lines()[0]["events"][0]["text"], text);

    let title = format!("<properties><property name='title' value='{text}'/></properties></map>");
    scratch.write("map.tmx", MAP.replace("</map>", &title));
    let level = run(&scratch, "import map.tmx").succeeds().stdout;
    assert!(level.is_ascii() && level.contains(r#"title = "a\u009b2J\u202eb\u007F""#), "{level}");
}

#[test]
fn another_programs_file_is_named_with_what_to_do() {
    let scratch = Scratch::new();
    scratch.write("map.tmx", MAP);
    scratch
        .write("world.ldtk", r#"{ "__header__": { "app": "LDtk" }, "defs": { "tilesets": [] } }"#);
    for command in ["check", "play", "edit", "walk --moves -"] {
        run(&scratch, &format!("{command} map.tmx"))
            .fails(1, "is a Tiled map")
            .fails(1, "unflat import");
    }
    for command in ["check", "import"] {
        run(&scratch, &format!("{command} world.ldtk")).fails(1, "is an LDtk project");
    }
}
