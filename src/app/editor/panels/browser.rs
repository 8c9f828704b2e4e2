//! A list of one folder's files of a kind, from which other folders can be reached.

use egui::{Button, Event, Label, ScrollArea, Ui, vec2};

use super::{note, plain, thumbnails::Thumbnails, widgets};
use crate::app::editor::document::paths;
use crate::app::editor::tools::IconPart::{self, Loop};
use crate::app::{FileKind, theme};
use crate::assets::Location;

const FOLDER: &[IconPart] = &[Loop(&[[0, 2], [6, 2], [8, 4], [16, 4], [16, 14], [0, 14]])];
const FILE: &[IconPart] = &[Loop(&[[3, 1], [10, 1], [14, 5], [14, 15], [3, 15]])];
/// The height of the list, and of what a dialog has round it.
const HEIGHT: f32 = 320.0;
const SURROUND: f32 = 270.0;

pub(crate) struct Browser {
    /// The level's folder, from which paths are given.
    base: Location,
    folder: Location,
    kind: FileKind,
    /// The path that is in use.
    current: String,
    entries: Vec<Entry>,
    /// Whether the list has been scrolled to the current path.
    has_scrolled: bool,
}

enum Entry {
    Folder(Location),
    /// A name to show, and the path that picking it gives.
    Choice(String, String),
}

impl Browser {
    /// It starts in the folder of the `current` path, if that is there.
    pub fn new(base: &Location, kind: FileKind, current: &str) -> Self {
        let base = paths::real(base);
        let beside = match base.join(current) {
            place @ Location::Disk(_) => Location::disk(paths::normal(&place)),
            place => place,
        };
        let beside = Some(beside.parent()).filter(|it| !current.is_empty() && it.is_dir());
        let (folder, current) = (beside.unwrap_or(base.clone()), current.to_owned());
        let mut browser =
            Self { base, folder, kind, current, entries: Vec::new(), has_scrolled: false };
        browser.has_scrolled =
            browser.has_own_first() && kind.built_in().contains(&&*browser.current);
        browser.list();
        browser
    }

    pub fn folder(&self) -> &Location {
        &self.folder
    }

    /// Gives the path that was clicked.
    pub fn show(&mut self, ui: &mut Ui, mut thumbnails: Option<&mut Thumbnails>) -> Option<String> {
        let (mut entered, mut picked) = (self.header(ui), None);
        let height = (ui.ctx().content_rect().height() - SURROUND).clamp(60.0, HEIGHT);
        let size =
            vec2(ui.available_width() - 24.0, if thumbnails.is_some() { 46.0 } else { 26.0 });
        let list = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        let mut list = list.max_height(height).min_scrolled_height(height);
        if !std::mem::replace(&mut self.has_scrolled, true) {
            let is_current =
                |it: &Entry| matches!(it, Entry::Choice(_, path) if *path == self.current);
            let above = self.entries.iter().position(is_current).unwrap_or(0) as f32;
            let top = above * (size.y + ui.spacing().item_spacing.y);
            list = list.vertical_scroll_offset(if top + size.y > height {
                top - height / 2.0
            } else {
                0.0
            });
        }
        let well = egui::Frame::new().fill(theme::BACKGROUND).corner_radius(6).inner_margin(6);
        well.show(ui, |ui| {
            list.show_rows(ui, size.y, self.entries.len(), |ui, rows| {
                for entry in &self.entries[rows] {
                    let (name, icon, is_current) = match entry {
                        Entry::Folder(folder) => (folder.name() + "/", FOLDER, false),
                        Entry::Choice(name, path) => (name.clone(), FILE, *path == self.current),
                    };
                    let (mut response, square, ink) =
                        widgets::row(ui, &plain(&name), size, is_current);
                    if let (Entry::Choice(_, path), Some(thumbnails)) = (entry, &mut thumbnails) {
                        let about = thumbnails.paint(ui, &self.base.join(path), square);
                        response = response.on_hover_text(about);
                    } else {
                        let square =
                            egui::Rect::from_center_size(square.center(), vec2(16.0, 16.0));
                        widgets::paint_icon(ui.painter(), icon, square, ink);
                    }
                    match entry {
                        _ if !response.clicked() => {}
                        Entry::Folder(folder) => entered = Some(folder.clone()),
                        Entry::Choice(_, path) => picked = Some(path.clone()),
                    }
                }
                if self.entries.is_empty() {
                    note(ui, "This folder has nothing that fits.");
                }
            });
        });
        // The user may be back from making a file in another program.
        let is_back = ui.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if let Some(folder) = entered.or_else(|| is_back.then(|| self.folder.clone())) {
            self.folder = folder;
            self.list();
        }
        picked
    }

    /// Gives the folder above, if that was asked for.
    fn header(&self, ui: &mut Ui) -> Option<Location> {
        let above = self.folder.parent();
        let row = ui.horizontal(|ui| {
            let up = ui.add_enabled(above != self.folder, Button::new("Up"));
            let place = match paths::between(&self.base, &self.folder, self.kind) {
                path if path == "." => "The level's folder".to_owned(),
                path => plain(&path) + "/",
            };
            ui.add(Label::new(place).truncate()).on_hover_text(plain(&self.folder.to_string()));
            up.clicked()
        });
        row.inner.then_some(above)
    }

    fn list(&mut self) {
        let (kind, mut places) = (self.kind, self.folder.list());
        places.sort_by(|a, b| alphanumeric_sort::compare_str(a.name(), b.name()));
        let choice = |name, place: &Location| {
            kind.fits(place).then(|| Entry::Choice(name, paths::between(&self.base, place, kind)))
        };
        let built_in = kind.built_in().iter();
        let built_in =
            built_in.map(|&name| Entry::Choice(format!("{name} (built in)"), name.into()));
        let folders = places.iter().filter(|place| place.is_dir() && !kind.fits(place));
        let own = choice("This folder".into(), &self.folder)
            .into_iter()
            .chain(folders.cloned().map(Entry::Folder))
            .chain(places.iter().filter_map(|place| choice(place.name(), place)));
        self.entries = match self.has_own_first() {
            true => own.chain(built_in).collect(),
            false => built_in.chain(own).collect(),
        };
    }

    /// The built-in sounds are so many that they would hide all else.
    fn has_own_first(&self) -> bool {
        self.kind == FileKind::Sound
    }
}
