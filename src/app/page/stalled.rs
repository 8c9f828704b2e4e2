//! Stands in for work that does not open, so that it can still be mended and saved.

use egui::{Align2, Ui};

use crate::app::notices::fault_card;
use crate::app::{Host, LookChoice, Next, Screen, subject::Subject};
use crate::assets::{Error, Location};

pub(super) struct Stalled {
    pub file: Location,
    pub look: LookChoice,
    pub fault: Error,
}

impl Screen for Stalled {
    fn title(&self) -> String {
        format!("{} - unflat", self.file.name())
    }

    fn enter(&mut self, host: &mut Host) {
        host.notices.clear();
    }

    fn update(&mut self, ui: &mut Ui, _: &mut Host) -> Next {
        let help = "Mend it under Text or Shaders, or drop a file that it lacks here.";
        fault_card(ui.ctx(), Align2::CENTER_CENTER, &self.fault, help);
        Next::Stay
    }

    fn subject(&self) -> Option<Subject> {
        let (look, fault) = (self.look.clone(), Some(self.fault.clone()));
        Some(Subject { look, fault, ..Subject::of(self.file.clone()) })
    }
}
