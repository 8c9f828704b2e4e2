//! What the tests share: running the program, scratch folders and reference pictures.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

use serde_json::Value;
use tempfile::TempDir;
use unflat::{Image, PictureTests};

/// A path in the repository.
pub fn project_file(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// How a run of the program ended.
#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Runs a command to its end, with `input` on its standard input.
    pub fn of(command: &mut Command, input: &str) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("the command starts");
        let mut stdin = child.stdin.take().expect("it is piped");
        let output = thread::scope(|scope| {
            // A program that refuses its arguments never reads its input.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().expect("the command ends")
        });
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Asserts exit status 0.
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    /// Asserts this exit status, and that standard error holds `words`.
    #[track_caller]
    pub fn fails(self, status: i32, words: &str) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr);
        self
    }

    /// Standard output, as one JSON value a line.
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// An empty folder in which the program runs. It is removed when dropped.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("unflat-").expect("a temporary folder"))
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().expect("it is in the folder")).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    #[track_caller]
    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).expect(relative)
    }

    /// The program, set to run in this folder with no display.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_unflat"));
        command.args(arguments).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env("XDG_DATA_HOME", self.path(".data"));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments), input)
    }

    /// The picture that `unflat render` makes with these arguments.
    #[track_caller]
    pub fn render(&self, arguments: &[&str]) -> Image {
        self.run(&[&["render", "-o", "rendered.png"], arguments].concat()).succeeds();
        Image::load(self.path("rendered.png")).unwrap()
    }
}

/// Writes a picture that a failed test wants seen, and gives its path.
pub fn keep_for_inspection(name: &str, image: &Image) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("failed/{name}.png"));
    fs::create_dir_all(path.parent().expect("it is in the folder")).unwrap();
    image.save(&path).unwrap();
    path
}

/// Runs `tests/references/NAME.toml`, on the usual back end unless one is given.
#[track_caller]
pub fn assert_cases_pass(name: &str, backend: Option<&str>) {
    let (scratch, file) = (Scratch::new(), project_file(&format!("tests/references/{name}.toml")));
    let mut command = scratch.command(&["test", file.to_str().unwrap()]);
    let outcome = Outcome::of(command.envs(backend.map(|it| ("WGPU_BACKEND", it))), "");
    assert_eq!(outcome.status, Some(0), "{}{}", outcome.stdout, outcome.stderr);
}

/// Asserts that `tests/references/NAME.toml` has the case `NAME/CASE`.
#[track_caller]
pub fn assert_has_case(name: &str, case: &str) {
    let tests = PictureTests::load(project_file(&format!("tests/references/{name}.toml")));
    drop(tests.unwrap().only(&[format!("{name}/{case}")]).unwrap());
}
