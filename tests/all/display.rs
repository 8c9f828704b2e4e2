//! The real window on an X server of the test's own, with real keys and real pixels.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use unflat::Image;

use crate::support::{Outcome, Scratch, keep_for_inspection};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(25);

/// Asks until there is an answer, or gives up.
pub fn eventually<T>(mut answer: impl FnMut() -> Option<T>) -> Option<T> {
    let begun = Instant::now();
    loop {
        match answer() {
            None if begun.elapsed() < PATIENCE => thread::sleep(POLL),
            outcome => return outcome,
        }
    }
}

/// An Xvfb with no window manager. It ends when dropped.
pub struct Display {
    server: Child,
    name: String,
    folder: Scratch,
}

impl Display {
    pub fn new(width: u32, height: u32) -> Self {
        let folder = Scratch::new();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0"])
            .arg(format!("{width}x{height}x24"))
            .arg("-fbdir")
            .arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb starts; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb ended before it had a display");
        Self { server, name: format!(":{}", number.trim()), folder }
    }

    /// Runs an X client to its end, and gives what it printed.
    #[track_caller]
    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        Outcome::of(self.adopt(Command::new(program).args(arguments)), "").succeeds().stdout
    }

    /// Where this display's programs look for a sound server, so that they never find the user's.
    pub fn sound_socket(&self) -> PathBuf {
        self.folder.path("sound")
    }

    /// Makes a command use this display.
    pub fn adopt<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name).env("PULSE_SERVER", self.sound_socket())
    }

    /// Starts the program, and gives its window the focus. The window is at the top left.
    #[track_caller]
    pub fn open(&self, command: &mut Command) -> Window<'_> {
        let log = fs::File::create(self.folder.path("stderr")).unwrap();
        let program = self.adopt(command).stderr(log).spawn().expect("the program starts");
        let mut window = Window { display: self, program, id: String::new() };
        let pid = window.program.id().to_string();
        let mut search = Command::new("xdotool");
        self.adopt(search.args(["search", "--onlyvisible", "--pid", &pid]));
        window.id = window.wait("a window", |_| {
            Outcome::of(&mut search, "").stdout.lines().next().map(str::to_owned)
        });
        window.focus();
        window
    }

    /// The whole screen, from the XWD file that the server keeps it in.
    pub fn screenshot(&self) -> Image {
        let file = fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let field = |n: usize| u32::from_be_bytes(file[4 * n..4 * n + 4].try_into().unwrap());
        let (header, width, height, colors) = (field(0), field(4), field(5), field(19));
        assert_eq!([field(7), field(11), field(12)], [0, 32, 4 * width], "it is packed BGRX");
        let pixels = file[(header + 12 * colors) as usize..].chunks_exact(4);
        let rgba = pixels.flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255]).collect();
        Image::from_rgba(width, height, rgba).unwrap()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked kindly, it removes its socket.
        if Command::new("kill").arg(self.server.id().to_string()).status().is_err() {
            self.server.kill().ok();
        }
        self.server.wait().ok();
    }
}

/// The running program. It is ended when dropped.
pub struct Window<'a> {
    display: &'a Display,
    program: Child,
    id: String,
}

impl Window<'_> {
    /// Runs an xdotool script such as `keydown w`, in which `WINDOW` stands for this one.
    #[track_caller]
    pub fn send(&self, script: &str) -> String {
        let script = script.replace("WINDOW", &self.id);
        self.display.run("xdotool", &script.split(' ').collect::<Vec<_>>())
    }

    pub fn focus(&self) {
        self.send("windowfocus --sync WINDOW");
    }

    pub fn stderr(&self) -> String {
        self.display.folder.read("stderr")
    }

    /// Waits for a screen that passes the test, and gives it.
    #[track_caller]
    pub fn shows(&mut self, what: &str, test: impl Fn(&Image) -> bool) -> Image {
        self.wait(what, |window| Some(window.display.screenshot()).filter(&test))
    }

    /// Waits until standard error has held these words this many times.
    #[track_caller]
    pub fn prints(&mut self, words: &str, times: usize) {
        self.wait(words, |window| (window.stderr().matches(words).count() >= times).then_some(()));
    }

    #[track_caller]
    pub fn is_titled(&mut self, title: &str) {
        self.wait(title, |window| {
            (window.send("getwindowname WINDOW").trim() == title).then_some(())
        });
    }

    /// Waits for the program to end, and gives its exit status.
    #[track_caller]
    pub fn ends(&mut self) -> Option<i32> {
        eventually(|| self.program.try_wait().unwrap()).expect("the program ends").code()
    }

    #[track_caller]
    pub fn wait<T>(&mut self, what: &str, mut answer: impl FnMut(&Self) -> Option<T>) -> T {
        let has_ended = |window: &mut Self| window.program.try_wait().unwrap().is_some();
        match eventually(|| if has_ended(self) { Some(None) } else { answer(self).map(Some) }) {
            Some(Some(answer)) => answer,
            _ => {
                let name = thread::current().name().unwrap_or("window").replace("::", "-");
                let kept = keep_for_inspection(&name, &self.display.screenshot());
                panic!("waited in vain for {what}; see {}\n{}", kept.display(), self.stderr())
            }
        }
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        self.program.kill().ok();
        self.program.wait().ok();
    }
}
