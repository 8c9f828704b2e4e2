//! The real window, heard through a sound server of the test's own.

use std::fs;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};

use super::{MIDDLE, Mix, RATE, TICK, by_the_manual, with_tones};
use crate::display::{Display, Window, eventually};
use crate::support::{Outcome, Scratch};

const NO_SOUND: &str = "There is no sound";

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A tone to the east, where the floor is blue. The way north leads back, mirrored, to the glass.
const LEVEL: &str = r#"
look = "flat"
player = { at = [0, 0.3], speed = 30 }
link = [{ from = "north.left", matrix = [[-1, 0], [0, 1]], shift = [0, 40] }]
[[room]]
name = "strip"
floor = "red"
shape = [{ points = [[0, -20], [99, -20], [99, 20], [0, 20]], color = "blue" }]
portal = [{ name = "north", points = [[99, 20], [-99, 20]] }]
wall = [{ points = [[-0.5, 0], [0.5, 0]], kind = "glass" }]
sound = [{ file = "600.wav", at = [3, 0] }]
"#;

fn level_with_a_tone() -> (Scratch, Display) {
    let scratch = with_tones();
    scratch.write("tone.toml", LEVEL);
    (scratch, Display::new(320, 240))
}

fn play<'a>(scratch: &Scratch, display: &'a Display, flags: &[&str]) -> Window<'a> {
    let arguments = [&["play", "tone.toml", "--size", "320x240"], flags].concat();
    // The user's home has the cookie of the user's server.
    let mut window = display.open(scratch.command(&arguments).env("HOME", scratch.path("")));
    has_on_its_left(&mut window, RED);
    window
}

#[track_caller]
fn has_on_its_left(window: &mut Window<'_>, floor: [u8; 4]) {
    window.shows(&format!("{floor:?} on the left"), |screen| screen.pixel(4, 120) == floor);
}

/// Walks on until the player has come round mirrored.
#[track_caller]
fn walk_north(window: &mut Window<'_>) {
    window.send("keydown w");
    has_on_its_left(window, BLUE);
}

/// Ended when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A PulseAudio server with no device, and a recorder of all that it plays.
struct Listener<'a> {
    display: &'a Display,
    processes: Vec<Process>,
    folder: Scratch,
}

impl<'a> Listener<'a> {
    fn new(display: &'a Display) -> Self {
        let mut it = Self { display, processes: Vec::new(), folder: Scratch::new() };
        it.folder.write("client.conf", "autospawn = no\n");
        let (socket, log) = (display.sound_socket(), it.folder.write("log", ""));
        let server = (it.command("pulseaudio"))
            .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"])
            .args(["--realtime=no", "--high-priority=no", "--load=module-null-sink norewinds=1"])
            .arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={socket:?}"))
            .stderr(fs::File::create(log).unwrap())
            .spawn();
        let mut server = Process(server.expect("pulseaudio starts; scripts/test installs it"));
        eventually(|| {
            assert_eq!(server.0.try_wait().unwrap(), None, "{}", it.folder.read("log"));
            UnixStream::connect(&socket).ok()
        })
        .expect("the server listens");

        let recorder = (it.command("parec"))
            .args(["--device=null.monitor", "--format=s16le", "--channels=2", "--latency-msec=50"])
            .arg(format!("--rate={RATE}"))
            .stdout(fs::File::create(it.folder.path("heard")).unwrap())
            .stderr(Stdio::null())
            .spawn();
        it.processes = vec![server, Process(recorder.expect("parec starts"))];
        eventually(|| it.heard().pop()).expect("the recording begins");
        it
    }

    /// It finds none of the user's files, servers or buses.
    fn command(&self, program: &str) -> Command {
        let (mut command, path) = (Command::new(program), |name| self.folder.path(name));
        command.env_clear().envs(std::env::var_os("PATH").map(|it| ("PATH", it)));
        command.envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, path(""))));
        command.env("PULSE_CONFIG", "/dev/null").env("PULSE_CLIENTCONFIG", path("client.conf"));
        let no_bus = format!("unix:path={}", path("no-bus").display());
        command
            .envs(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"].map(|it| (it, &no_bus)));
        command.env("PULSE_SERVER", self.display.sound_socket());
        command
    }

    /// Each left and right sample so far.
    fn heard(&self) -> Vec<[f64; 2]> {
        let bytes = fs::read(self.folder.path("heard")).unwrap();
        let frame = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(i16::from_le_bytes);
        bytes.as_chunks().0.iter().map(|it| frame(it).map(|it| f64::from(it) / 32768.0)).collect()
    }

    /// Waits until each ear has the tone's pitch, as strongly as from this point of the view.
    #[track_caller]
    fn hears_the_tone_at(&self, window: &mut Window<'_>, at: [f64; 2]) {
        let wanted = by_the_manual(at, 12.0);
        window.wait(&format!("the tone at gains of {wanted:?}"), |_| {
            let heard = Some(self.heard()).filter(|it| it.len() >= 10 * TICK)?;
            let found = Mix(heard).last(MIDDLE);
            (0..2).all(|ear| (found[ear] / wanted[ear] - 1.0).abs() < 0.02).then_some(())
        });
    }
}

#[test]
fn a_tone_is_heard_on_its_side_and_on_the_other_once_mirrored_and_the_game_outlives_the_server() {
    let (scratch, display) = level_with_a_tone();
    let listener = Listener::new(&display);
    let mut window = play(&scratch, &display, &[]);
    listener.hears_the_tone_at(&mut window, [3.0, -0.3]);
    let streams = Outcome::of(listener.command("pactl").args(["list", "sink-inputs"]), "").stdout;
    assert!(streams.contains("application.name = \"unflat\""), "{streams}");

    walk_north(&mut window);
    listener.hears_the_tone_at(&mut window, [-3.0, 0.25]);
    assert!(!window.stderr().contains(NO_SOUND), "{}", window.stderr());

    drop(listener);
    window.prints(NO_SOUND, 1);
    window.send("keyup w key r");
    has_on_its_left(&mut window, RED);
    window.send("key ctrl+q");
    assert_eq!((window.ends(), window.stderr().matches(NO_SOUND).count()), (Some(0), 1));
}

#[test]
fn a_muted_window_is_silent() {
    let (scratch, display) = level_with_a_tone();
    let listener = Listener::new(&display);
    let mut window = play(&scratch, &display, &["--mute"]);
    walk_north(&mut window);
    let enough = listener.heard().len() + RATE;
    let heard =
        window.wait("a second more", |_| Some(listener.heard()).filter(|it| it.len() > enough));
    assert!(heard.iter().all(|it| *it == [0.0; 2]));
    assert!(!window.stderr().contains(NO_SOUND), "{}", window.stderr());
}

#[test]
fn with_no_server_the_game_plays_on_after_one_notice() {
    let (scratch, display) = level_with_a_tone();
    let mut window = play(&scratch, &display, &[]);
    window.prints(NO_SOUND, 1);
    walk_north(&mut window);
    window.send("keyup w key r");
    has_on_its_left(&mut window, RED);
    window.send("key ctrl+q");
    assert_eq!((window.ends(), window.stderr().matches(NO_SOUND).count()), (Some(0), 1));
}
