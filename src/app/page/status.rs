//! What the page's own controls show.

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::state::{Page, address_of};
use crate::app::theme;
use crate::assets::{Error, disk};
use crate::pack::Launch;
use crate::render::Renderer;
use crate::shot::{Camera, Framing, Moves, Shot, values};

#[wasm_bindgen]
impl Page {
    /// As JSON, with the fields of `Status` in `web/state.js`.
    pub fn status(&self) -> Result<String, Error> {
        let (is_editing, shown) = (self.is_editing(), self.shown());
        let mut status = json!({ "work": self.work_number, "isEditing": is_editing });
        let is_shown = shown.is_some();
        let Some(subject) = self.or_own_file(shown) else { return Ok(status.to_string()) };
        let game = self.shell.screens.iter().find_map(|screen| screen.game_file());
        let file = game.map_or(&subject.file, |game| &game.file);
        let is_own = file.disk_path().is_some();
        let look = subject.launch(String::new()).look;
        let again = Launch {
            level: Some(address_of(file)),
            look,
            is_edit: is_editing,
            ..Launch::default()
        };
        let title = game.map(|it| &it.game.name).or(subject.title.as_ref());
        let title = title.map(|title| format!("{}, ", theme::shortened(title, 1)));
        let name = title.unwrap_or_default() + &address_of(file);
        let button = |(label, key): (String, _)| json!([theme::shortened(&label, 1), key]);
        let report = subject.fault.map(|fault| fault.report());
        status["subject"] = json!({
            "name": name,
            "isOwn": is_own,
            "isShown": is_shown,
            "link": again.write(None)?,
            "pad": subject.pad.map(|pad| Value::from_iter(pad.into_iter().map(button))),
            "faultLines": report.as_deref().map(fault_lines).unwrap_or_default(),
            "fault": report,
        });
        Ok(status.to_string())
    }

    /// For the tests: `unflat render --samples 1` on the page's device and files. Gives the RGBA bytes,
    /// and one more that says whether a goal was reached.
    pub fn render(
        &self,
        link: &str,
        moves: &str,
        size: &str,
        hide_player: bool,
    ) -> Result<Vec<u8>, Error> {
        let Launch { level, look, params, start, .. } = Launch::read(link, 0)?.0;
        let size = values::size(size).map_err(Error::new)?;
        let shot = Shot {
            level: level.unwrap_or_default().into(),
            look: look.map(Into::into),
            moves: Moves::File(moves.into()),
            framing: Framing { size, samples: 1, hide_player, ..Framing::default() },
            params,
            start,
            ..Shot::default()
        };
        let gpu = &self.shell.host.gpu;
        let taken = Camera::with(Renderer::new(&gpu.device, &gpu.queue)).take(&shot)?;
        Ok([taken.picture.rgba(), &[taken.goal_reached.into()]].concat())
    }
}

/// Each file and line that a report points at, as in `--> look/surface.wgsl:3:9`.
fn fault_lines(report: &str) -> Vec<(String, usize)> {
    let place = |line: &str| {
        let (path, line) =
            line.trim_start().strip_prefix("--> ")?.rsplit_once(':')?.0.rsplit_once(':')?;
        Some((disk::key(path.as_ref()), line.parse().ok()?))
    };
    report.lines().filter_map(place).collect()
}
