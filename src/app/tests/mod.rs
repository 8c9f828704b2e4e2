//! The screens, run through the shell with no window and with a clock of the test's own.

mod buttons;
mod clock;
mod game;
mod game_file;
mod layout;
mod lesson;
mod licenses;
mod loss;
mod menu;
mod panel;
mod paths;
mod picture;
mod play;
mod reload;
mod rules;
mod scripts;
mod shell;
mod sound;
mod surface;

use std::fs;
use std::path::{Path, PathBuf};
use std::{rc::Rc, sync::Arc};

use egui::{
    Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, ViewportCommand, vec2,
};
use tempfile::TempDir;

use super::saves::{Saves, Storage};
use super::{LookChoice, Screen, Start, picture::Pacing, play::Play, shell::Shell};
use crate::assets::{Error, Image, Location};
use crate::game::Game;
use crate::render::{Gpu, Renderer};
use crate::scene::Scene;
use crate::world::{Pose, World};

/// Two endless rooms. The second begins at x = 1 of the first, and is seen at twice its size.
const TWO_ROOMS: &str = r#"
title = "Two rooms"
look = "flat"
[[room]]
name = "near"
portal = [{ name = "way", points = [[1, -50], [1, 50]] }]
[[room]]
name = "far"
[[link]]
from = "way"
room = "far"
matrix = [[2, 0], [0, 2]]
shift = [1, 0]
"#;

struct Rig {
    shell: Shell,
    /// Where the saves are.
    data: Rc<Folder>,
    target: wgpu::Texture,
    /// Of the window, in points.
    size: Vec2,
    time: f64,
    frames_a_second: f64,
    /// All that is written in the last frame, with its place.
    labels: Vec<(String, Rect)>,
    title: String,
    commands: Vec<ViewportCommand>,
}

impl Rig {
    fn new(screens: Vec<Box<dyn Screen>>) -> Self {
        // The widgets are laid out for `size`. Few pixels make quick frames.
        Self::with(screens, [80, 60], true)
    }

    fn with(screens: Vec<Box<dyn Screen>>, pixels: [u32; 2], may_scale: bool) -> Self {
        let mut rig = Self::unsettled(screens, pixels, may_scale);
        rig.settle();
        rig
    }

    /// For a level that may never come to rest.
    fn running(screens: Vec<Box<dyn Screen>>) -> Self {
        let mut rig = Self::unsettled(screens, [80, 60], true);
        rig.run_for(0.1);
        rig
    }

    fn unsettled(screens: Vec<Box<dyn Screen>>, pixels: [u32; 2], may_scale: bool) -> Self {
        Self::saving_to(Rc::new(Folder::new()), screens, pixels, may_scale)
    }

    fn saving_to(
        data: Rc<Folder>,
        screens: Vec<Box<dyn Screen>>,
        pixels: [u32; 2],
        may_scale: bool,
    ) -> Self {
        let saves = Saves::new(Storage(Some(data.path(""))));
        let (gpu, context) = (Gpu::headless().unwrap(), egui::Context::default());
        let target = canvas(&gpu, pixels);
        context.enable_accesskit();
        let shell =
            Shell::new(gpu, context, Pacing { may_scale, refresh: 1.0 / 60.0 }, saves, screens);
        let (labels, title, commands) = Default::default();
        Self {
            shell,
            data,
            target,
            size: vec2(800.0, 600.0),
            time: 0.0,
            frames_a_second: 60.0,
            labels,
            title,
            commands,
        }
    }

    fn playing(level: &Path) -> Self {
        Self::new(super::playing(level, &Start::default(), LookChoice::default()).unwrap())
    }

    /// The gallery's, with no fish.
    fn still_torus() -> Self {
        let mut world = World::load("torus").unwrap();
        Arc::make_mut(&mut world.objects)[0].actors.clear();
        Self::playtest(world)
    }

    fn playtest(world: World) -> Self {
        let (start, file) = (world.start(), Location::disk("never-saved.toml"));
        Self::new(vec![Box::new(Play::playtest(world.into(), start, file).unwrap())])
    }

    /// A room with a level's script, `main.rhai`, and more keys.
    fn scripted(script: &str, more: &str) -> (Self, Folder) {
        let folder = Folder::new();
        folder.save("main.rhai", script);
        let level = format!("look = 'flat'\nscript = 'main.rhai'\n[[room]]\nname = 'r'\n{more}");
        let level = folder.save("level.toml", &level);
        let screens = super::playing(&level, &Start::default(), LookChoice::default());
        (Self::running(screens.unwrap()), folder)
    }

    fn frame_with(&mut self, input: RawInput) {
        self.time += 1.0 / self.frames_a_second;
        let screen = Rect::from_min_size(Pos2::ZERO, self.size);
        let input = RawInput { time: Some(self.time), screen_rect: Some(screen), ..input };
        let requests = self.shell.frame(input, &self.target);
        let nodes = requests.platform.accesskit_update.unwrap().nodes;
        let labels = nodes.iter().filter_map(|(_, node)| {
            let (text, at) = (node.value().or(node.label())?, node.bounds()?);
            let [x0, y0, x1, y1] = [at.x0, at.y0, at.x1, at.y1].map(|n| n as f32);
            Some((text.to_owned(), Rect::from_x_y_ranges(x0..=x1, y0..=y1)))
        });
        self.labels = labels.collect();
        for (text, _) in &self.labels {
            let (font, text) = (egui::FontId::default(), text.replace('\n', ""));
            let is_legible = self.shell.host.context.fonts_mut(|f| f.has_glyphs(&font, &text));
            assert!(is_legible, "no font has all of {text:?}");
        }
        for command in requests.commands {
            match command {
                ViewportCommand::Title(title) => self.title = title,
                other => self.commands.push(other),
            }
        }
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame_with(RawInput { events: events.into_iter().collect(), ..RawInput::default() });
    }

    fn run_for(&mut self, seconds: f64) {
        (0..(seconds * self.frames_a_second).round() as u32).for_each(|_| self.frame([]));
    }

    /// Draws frames for as long as the window would, without waiting for a timer.
    #[track_caller]
    fn settle(&mut self) {
        for _ in 0..200 {
            self.frame([]);
            if !self.shell.host.context.requested_repaint_last_pass() {
                return self.frame([]);
            }
        }
        panic!("frames are asked for without end");
    }

    fn tap(&mut self, which: Key) {
        self.frame([key(which, true), key(which, false)]);
        self.settle();
    }

    /// A tap in a level that may never come to rest.
    fn strike(&mut self, which: Key) {
        self.frame([key(which, true), key(which, false)]);
        self.run_for(0.1);
    }

    fn hold(&mut self, which: Key, seconds: f64) {
        self.frame([key(which, true)]);
        self.run_for(seconds - 1.0 / self.frames_a_second);
        self.frame([key(which, false)]);
        self.settle();
    }

    fn click(&mut self, which: PointerButton, at: Pos2) {
        self.frame([Event::PointerMoved(at)]);
        self.frame([button(which, at, true)]);
        self.frame([button(which, at, false)]);
        self.settle();
    }

    #[track_caller]
    fn click_on(&mut self, words: &str) {
        let found = self.labels.iter().find(|(text, _)| text == words).expect(words);
        self.click(PointerButton::Primary, found.1.center());
    }

    fn says(&self, words: &str) -> bool {
        self.labels.iter().any(|(text, _)| text.contains(words))
    }

    #[track_caller]
    fn assert_says(&self, words: &str) {
        let texts: Vec<_> = self.labels.iter().map(|(text, _)| text).collect();
        assert!(self.says(words), "no {words:?} in {texts:#?}");
    }

    #[track_caller]
    fn scene(&mut self) -> Scene<'_> {
        self.shell.screens.last_mut().unwrap().scene().expect("the screen has a picture")
    }

    /// Of the last frame, widgets and all.
    fn picture(&self) -> Image {
        pollster::block_on(self.shell.host.renderer.read_back(&self.target)).unwrap()
    }

    fn game(&mut self) -> &Game {
        self.scene().game().expect("it is of a game").0
    }

    fn counter(&mut self, name: &str) -> Option<f64> {
        self.game().counters().find(|it| it.0 == name).map(|it| it.1)
    }

    /// What F9 would save.
    fn written_walk(&self) -> Result<String, Error> {
        let screen: &dyn std::any::Any = &**self.shell.screens.last().unwrap();
        screen.downcast_ref::<Play>().unwrap().written_walk(&self.shell.host)
    }

    fn is_awake(&self) -> bool {
        self.shell.host.context.requested_repaint_last_pass()
    }

    fn eye(&mut self) -> Pose {
        self.scene().eye
    }

    fn room(&mut self) -> String {
        let scene = self.scene();
        scene.world.room_name(scene.eye.room()).to_owned()
    }
}

fn canvas(gpu: &Gpu, pixels: [u32; 2]) -> wgpu::Texture {
    Renderer::new(&gpu.device, &gpu.queue).canvas(pixels.into()).unwrap()
}

fn key(key: Key, pressed: bool) -> Event {
    key_at(key, key, pressed)
}

/// The key that has this letter, in the place where a US keyboard has the other.
fn key_at(letter: Key, place: Key, pressed: bool) -> Event {
    let modifiers = Modifiers::NONE;
    Event::Key { key: letter, physical_key: Some(place), pressed, repeat: false, modifiers }
}

fn button(button: PointerButton, pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::with_prefix("unflat-").unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// As Vim does it: by renaming a new file over the old one.
    fn save(&self, name: &str, text: &str) -> PathBuf {
        let (draft, path) = (self.path(".draft"), self.path(name));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, text).unwrap();
        fs::rename(draft, &path).unwrap();
        path
    }
}
