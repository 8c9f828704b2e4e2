//! The notices of the built-in fonts and sound decoder, whose licences want them to go wherever the program does.

use egui::{CentralPanel, Key, RichText, ScrollArea, Ui};

use super::{Host, Next, Screen, theme};
use crate::assets::{Error, Location};

pub(crate) const PREFACE: &str = concat!(
    "unflat is under the licence ",
    env!("CARGO_PKG_LICENSE"),
    ". Its fonts and its sound decoder have their own."
);

pub(crate) struct License {
    pub name: String,
    pub text: String,
}

/// One for each file of the folder `licenses`.
pub(crate) fn all() -> Result<Vec<License>, Error> {
    let read = |file: &Location| {
        let name = file.name().trim_end_matches(".txt").to_owned();
        Ok(License { name, text: file.source()?.text.lines().collect::<Vec<_>>().join("\n") })
    };
    Location::built_in("licenses").list().iter().map(read).collect()
}

/// Leads to a screen that shows them all.
pub(super) fn open(host: &mut Host) -> Next {
    match all() {
        Ok(licenses) => Next::Open(Box::new(Page(licenses))),
        Err(error) => {
            host.notices.error(&error);
            Next::Stay
        }
    }
}

struct Page(Vec<License>);

impl Screen for Page {
    fn title(&self) -> String {
        "Licences - unflat".into()
    }

    fn enter(&mut self, host: &mut Host) {
        host.notices.clear();
    }

    fn update(&mut self, ui: &mut Ui, _: &mut Host) -> Next {
        let mut leaves = ui.input(|input| input.key_pressed(Key::Escape));
        CentralPanel::default().frame(egui::Frame::new().inner_margin(24)).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                leaves |= ui.button("Back").clicked();
                ui.label(PREFACE);
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for License { name, text } in &self.0 {
                    ui.add_space(theme::GAP);
                    ui.label(RichText::new(name).heading().color(theme::ACCENT));
                    ui.monospace(text);
                }
            });
        });
        if leaves { Next::Back } else { Next::Stay }
    }
}
