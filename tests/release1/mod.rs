//! What release 1 promised. Nothing in this folder is ever edited: see its README.

// A later release may deprecate an item, but must keep it.
#![allow(deprecated)]

mod commands;
mod levels;
mod library;
mod looks;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tempfile::TempDir;
use unflat::Image;

fn data(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release1").join(relative)
}

/// A copy of this folder, in which the program runs.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        fn copy(from: &Path, to: &Path) {
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                let to = to.join(entry.file_name());
                if entry.path().is_dir() {
                    fs::create_dir(&to).unwrap();
                    copy(&entry.path(), &to);
                } else {
                    fs::write(to, fs::read(entry.path()).unwrap()).unwrap();
                }
            }
        }
        let folder = TempDir::new().unwrap();
        copy(&data(""), folder.path());
        Self(folder)
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    fn write(&self, relative: &str, text: &str) {
        fs::write(self.path(relative), text).unwrap();
    }

    fn image(&self, relative: &str) -> Image {
        Image::load(self.path(relative)).unwrap()
    }

    /// `line` is split at spaces, and may end in `< FILE`.
    fn command(&self, line: &str) -> Command {
        let (line, input) = match line.split_once(" < ") {
            Some((line, file)) => (line, fs::File::open(self.path(file)).unwrap().into()),
            None => (line, Stdio::null()),
        };
        let mut command = Command::new(env!("CARGO_BIN_EXE_unflat"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).stdin(input);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Asserts the exit status, and gives standard output and standard error.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> [String; 2] {
        let output = self.command(line).output().unwrap();
        let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "unflat {line}\n{}", texts[1]);
        texts
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        let [stdout, _] = self.exits(0, line);
        stdout
    }

    #[track_caller]
    fn render(&self, arguments: &str) -> Image {
        self.run(&format!("render -o rendered.png --size 240x180 {arguments}"));
        self.image("rendered.png")
    }
}

/// How many pixels may differ freely, as where several edges meet.
const STRAYS: usize = 12;

/// Counts the pixels of the judged rows where a channel of either picture is more than 1 outside
/// the range that the other has within one pixel. So an edge may move, but nothing may go missing.
fn strays(a: &Image, b: &Image, is_judged: impl Fn(u32) -> bool) -> usize {
    let (width, height) = (a.width(), a.height());
    assert_eq!((width, height), (b.width(), b.height()));
    let near = |at: u32, end: u32| at.saturating_sub(1)..(at + 2).min(end);
    let fits = |one: &Image, other: &Image, x, y| {
        one.pixel(x, y).into_iter().enumerate().all(|(channel, value)| {
            let round = near(y, height)
                .flat_map(|y| near(x, width).map(move |x| other.pixel(x, y)[channel]));
            round.clone().any(|low| low.saturating_sub(1) <= value)
                && round.clone().any(|high| high.saturating_add(1) >= value)
        })
    };
    let pixels =
        (0..height).filter(|&y| is_judged(y)).flat_map(|y| (0..width).map(move |x| (x, y)));
    pixels.filter(|&(x, y)| !(fits(a, b, x, y) && fits(b, a, x, y))).count()
}

fn reference(name: &str) -> Image {
    Image::load(data(&format!("pictures/{name}.png"))).unwrap()
}

#[track_caller]
fn assert_rows(name: &str, actual: &Image, is_judged: impl Fn(u32) -> bool) {
    let count = strays(actual, &reference(name), is_judged);
    // The probe's pictures have many more such places.
    if count > STRAYS * if name.starts_with("probe") { 5 } else { 1 } {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("release1-{name}.png"));
        actual.save(&kept).unwrap();
        panic!("{count} pixels of {} differ from pictures/{name}.png", kept.display());
    }
}

#[track_caller]
fn assert_picture(name: &str, actual: &Image) {
    assert_rows(name, actual, |_| true);
}

/// The colour at a point of view space, in a picture that is `view` high.
fn color_at(picture: &Image, view: f64, [x, y]: [f64; 2]) -> [u8; 3] {
    let (width, height) = (f64::from(picture.width()), f64::from(picture.height()));
    let (column, row) = (width / 2.0 + x * height / view, height / 2.0 - y * height / view);
    let [red, green, blue, _] = picture.pixel(column as u32, row as u32);
    [red, green, blue]
}

fn is_like(a: &[u8], b: [u8; 3]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 1)
}

fn shows(picture: &Image, color: [u8; 3]) -> bool {
    picture.rgba().chunks(4).any(|pixel| is_like(pixel, color))
}
