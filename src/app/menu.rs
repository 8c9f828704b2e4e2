//! The screen of levels to pick from.

use std::rc::Rc;

use egui::{
    Align, Button, Key, RichText, ScrollArea, Sense, Slider, Ui, style::ScrollAnimation, vec2,
};

use super::play::{Play, take_volume_keys};
use super::{Host, LookChoice, Next, Screen, Start, licenses, theme};
use super::{card::Card, catalog::Catalog, game::GameScreen, volume::Volume};
use crate::assets::{Error, Location};
use crate::level::Target;

/// The least width of a card, and the most of the whole page, in points.
const CARD_WIDTH: f32 = 264.0;
const PAGE_WIDTH: f32 = 1680.0;
const SPACING: f32 = 18.0;

pub(super) struct Menu {
    catalog: Rc<Catalog>,
    look: LookChoice,
    /// In the catalog's order.
    cards: Vec<Card>,
    /// Whether the page is yet to scroll to the selected card, on coming to the top.
    has_just_opened: bool,
}

impl Menu {
    pub fn new(catalog: Rc<Catalog>, look: LookChoice) -> Self {
        let cards = catalog.levels().cloned().map(Card::new).collect();
        // A parameter belongs to one level's look, and the next level may have another.
        let look = LookChoice { params: Vec::new(), ..look };
        Self { catalog, look, cards, has_just_opened: false }
    }

    /// The cards of each row. A section starts a new one.
    fn rows(&self, columns: usize) -> Vec<std::ops::Range<usize>> {
        let (mut rows, mut first) = (Vec::new(), 0);
        for row in self.catalog.sections.iter().flat_map(|section| section.levels.chunks(columns)) {
            rows.push(first..first + row.len());
            first += row.len();
        }
        rows
    }

    /// Moves the selection by the arrow keys, and says whether it moved.
    fn steer(&mut self, ui: &Ui, columns: usize) -> bool {
        let (before, rows) = (self.catalog.current.get(), self.rows(columns));
        let presses = |key| ui.input(|input| input.num_presses(key)) as isize;
        let moved = |from: usize, back, forth, count: usize| {
            from.saturating_add_signed(presses(forth) - presses(back)).min(count - 1)
        };
        if let Some(row) = rows.iter().position(|row| row.contains(&before)) {
            let to = &rows[moved(row, Key::ArrowUp, Key::ArrowDown, rows.len())];
            let below = (to.start + before - rows[row].start).min(to.end - 1);
            self.catalog.current.set(moved(
                below,
                Key::ArrowLeft,
                Key::ArrowRight,
                self.cards.len(),
            ));
        }
        self.catalog.current.get() != before
    }

    /// Gives the card that was clicked.
    fn page(&mut self, ui: &mut Ui, host: &mut Host) -> Option<usize> {
        let columns = ((ui.available_width() + SPACING) / (CARD_WIDTH + SPACING)).max(1.0) as usize;
        let width = ((ui.available_width() + SPACING) / columns as f32 - SPACING).floor().max(60.0);
        let steered = self.steer(ui, columns);
        let (jump, selected) = (self.header(ui, &mut host.volume), &self.catalog.current);
        let has_just_opened = std::mem::take(&mut self.has_just_opened);

        let (mut number, mut clicked, mut may_load) = (0, None, true);
        for (place, section) in self.catalog.sections.iter().enumerate() {
            ui.add_space(SPACING);
            let heading = ui.heading(theme::shortened(&section.heading, 1));
            if jump == Some(place) {
                selected.set(number);
                ui.scroll_to_rect(heading.rect.expand(SPACING), Some(Align::TOP));
            }
            ui.add_space(SPACING / 3.0);
            for row in section.levels.chunks(columns) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = SPACING;
                    for _ in row {
                        let card = &mut self.cards[number];
                        let response = card.show(ui, width, number == selected.get());
                        // One picture a frame keeps the window answering while they are made.
                        if ui.is_rect_visible(response.rect) && may_load && !card.is_loaded() {
                            card.load(host, width);
                            may_load = false;
                            ui.ctx().request_repaint();
                        }
                        if (steered || has_just_opened) && number == selected.get() {
                            let glide = ui.style().scroll_animation;
                            let pace = if steered { glide } else { ScrollAnimation::none() };
                            let with_heading = response.rect.expand2(vec2(0.0, 50.0));
                            ui.scroll_to_rect_animation(with_heading, None, pace);
                        }
                        if response.hovered() && ui.input(|i| i.pointer.delta() != vec2(0.0, 0.0)) {
                            selected.set(number);
                        }
                        clicked = clicked.or(response.clicked().then_some(number));
                        number += 1;
                    }
                });
                ui.add_space(SPACING - ui.spacing().item_spacing.y);
            }
        }
        clicked
    }

    /// Gives the section whose button was clicked.
    fn header(&self, ui: &mut Ui, volume: &mut Volume) -> Option<usize> {
        let (sections, mut clicked) = (&self.catalog.sections, None);
        ui.add_space(26.0);
        ui.horizontal_wrapped(|ui| {
            let title = theme::shortened(&self.catalog.title, 1);
            ui.label(RichText::new(title).size(46.0).color(theme::ACCENT));
            ui.add_space(SPACING);
            ui.spacing_mut().button_padding = vec2(14.0, 6.0);
            for (place, section) in sections.iter().enumerate().filter(|_| sections.len() > 1) {
                // It takes no focus, so that the arrows and Enter stay with the cards.
                let button = Button::new(&section.heading).sense(Sense::CLICK).corner_radius(15);
                clicked = clicked.or(ui.add(button).clicked().then_some(place));
            }
        });
        ui.label(RichText::new(self.catalog.tagline).size(17.0));
        let hint = "Click, or use the arrows and Enter. Drop a level's file here to play it.";
        ui.label(RichText::new(hint).small().weak());
        ui.horizontal(|ui| volume_control(ui, volume));
        clicked
    }

    fn open(&self, place: Location) -> Result<Box<dyn Screen>, Error> {
        let (catalog, look) = (self.catalog.clone(), self.look.clone());
        Ok(match Target::at(place.clone()) {
            Target::Game(file) => {
                catalog.make_current(&place);
                Box::new(GameScreen::open(file, look, true)?)
            }
            _ => Box::new(Play::open(catalog, place, &Start::default(), look)?),
        })
    }
}

impl Screen for Menu {
    fn title(&self) -> String {
        self.catalog.title.clone()
    }

    fn enter(&mut self, host: &mut Host) {
        host.notices.clear();
        self.has_just_opened = true;
        self.cards.iter_mut().for_each(Card::forget_if_stale);
    }

    fn update(&mut self, ui: &mut Ui, host: &mut Host) -> Next {
        take_volume_keys(host);
        let margin = ((ui.available_width() - PAGE_WIDTH) / 2.0).max(ui.available_width() * 0.03);
        let page = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let within = ui.available_rect_before_wrap().shrink2(vec2(margin, 0.0));
            let page = |ui: &mut Ui| (self.page(ui, host), footer(ui));
            ui.scope_builder(egui::UiBuilder::new().max_rect(within), page).inner
        });
        let (clicked, wants_licenses) = page.inner;
        if wants_licenses || ui.input(|input| input.key_pressed(Key::F4)) {
            return licenses::open(host);
        }
        let entered =
            ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space));
        let picked = clicked.or(entered.then_some(self.catalog.current.get()));
        let Some(card) = picked.and_then(|number| self.cards.get(number)) else {
            return Next::Stay;
        };
        match self.open(card.file.clone()) {
            Ok(screen) => Next::Open(screen),
            Err(error) => {
                host.notices.error(&error);
                Next::Stay
            }
        }
    }
}

/// Neither part keeps the focus, so that the arrows and Enter stay with the cards.
fn volume_control(ui: &mut Ui, volume: &mut Volume) {
    let words =
        RichText::new(if volume.is_muted { "Sound off" } else { "Sound on" }).small().weak();
    let button = Button::new(words).sense(Sense::CLICK).frame(false).min_size(vec2(62.0, 0.0));
    volume.is_muted ^= ui.add(button).clicked();
    let slider =
        ui.add(Slider::new(&mut volume.all, 0.0..=1.0).show_value(false).trailing_fill(true));
    volume.is_muted &= !slider.changed();
    slider.surrender_focus();
}

/// Whether the licences were asked for.
fn footer(ui: &mut Ui) -> bool {
    let button = Button::new(RichText::new("Licences").small().weak()).sense(Sense::CLICK);
    let is_clicked = ui.add(button.frame(false)).clicked();
    ui.add_space(SPACING);
    is_clicked
}
