//! What each command does.

use glam::DVec2;

use super::{Onward, Play, captures::save_numbered, live::LiveLevel, map_view};
use super::{keymap::Command, loudness::change_volume};
use crate::app::{Host, LookChoice, Next, Screen, Start, licenses, screen::toggle_full_screen};
use crate::assets::{Error, Location};
use crate::render::Look;

const ZOOM_STEP: f64 = 1.25;

impl Play {
    pub(super) fn dispatch(&mut self, command: Command, host: &mut Host) -> Next {
        match command {
            Command::Leave if self.shown.panel && !self.shown.help => self.shown.panel = false,
            Command::Leave if !self.shown.help && self.origin.way_out().is_none() => {}
            Command::Leave if !self.shown.help => return Next::Back,
            Command::EndPlaytest if self.origin.is_editor() => return Next::Back,
            Command::EndPlaytest => {}
            Command::Leave | Command::Help => self.shown.help ^= true,
            Command::Restart => self.restart(),
            Command::NextLevel => self.go_along_catalog(1, host),
            Command::PreviousLevel => self.go_along_catalog(-1, host),
            Command::NextLook => self.next_look(host),
            // The panel and the map share a corner.
            Command::Panel => {
                self.shown.panel ^= true;
                self.tools.map.hide();
            }
            Command::HighlightPortals => self.shown.portals ^= true,
            Command::Statistics => self.shown.statistics ^= true,
            Command::Licenses => return licenses::open(host),
            Command::ZoomIn => self.zoom_by(ZOOM_STEP),
            Command::ZoomOut => self.zoom_by(1.0 / ZOOM_STEP),
            Command::FullScreen => toggle_full_screen(&host.context),
            Command::Mute | Command::Quieter | Command::Louder => change_volume(command, host),
            Command::Screenshot => report_saved(self.save_screenshot(host), host),
            Command::SaveWalk => report_saved(self.save_walk(host), host),
            Command::Trail => self.tools.toggle_trail(host),
            Command::Beam => self.tools.toggle_beam(host),
            Command::Ruler => self.tools.lesson.shows_ruler ^= true,
            Command::Corner => self.tools.put_corner(&self.level.game, DVec2::ZERO, host),
            Command::Readout => self.tools.shows_readout ^= true,
            Command::Map => {
                self.shown.panel = false;
                self.tools.map.next_size();
            }
            Command::Clear => self.tools.lesson.clear(),
        }
        host.context.request_repaint();
        Next::Stay
    }

    /// If the level cannot be opened, the present one goes on.
    pub(super) fn go_to(&mut self, file: Location, host: &mut Host) {
        self.origin.catalog().inspect(|catalog| catalog.make_current(&file));
        // The parameters were checked against the first level's look, and this one may have another.
        let plain = LookChoice { params: Vec::new(), ..self.look_choice() };
        match LiveLevel::open(file, &Start::default(), plain) {
            Ok(level) => {
                // The sliders' values go along.
                self.level.look = std::mem::replace(&mut self.level, level).look;
                (self.start, self.zoom) = (Start::default(), 1.0);
                self.level.change_look(self.look_choice(), host);
                self.find_game_file();
                self.begin_attempt();
                self.attempt.is_first = true;
                host.context.request_repaint();
                host.notices.clear();
            }
            Err(error) => host.notices.error(&error),
        }
    }

    fn go_along_catalog(&mut self, by: isize, host: &mut Host) {
        if self.origin.is_game() {
            self.onward = Some(Onward::Skip(by));
        } else if let Some(file) = self.origin.catalog().and_then(|it| it.neighbour(by)).cloned() {
            self.go_to(file, host);
        }
    }

    pub(in crate::app) fn restart(&mut self) {
        self.level.restart(&self.start);
        self.zoom = 1.0;
        self.begin_attempt();
    }

    fn look_choice(&self) -> LookChoice {
        let look = self.other_look.map(Into::into).or_else(|| self.own_look.look.clone());
        LookChoice { look, ..self.own_look.clone() }
    }

    /// Goes through the built-in looks in turn, and then back to the one that was asked for.
    fn next_look(&mut self, host: &mut Host) {
        let own = self.own_look.name(self.level.game.world());
        let others = Look::BUILT_IN.into_iter().filter(|&name| name != own).map(Some);
        let mut round =
            [None].into_iter().chain(others).skip_while(|&look| look != self.other_look);
        self.other_look = round.nth(1).flatten();
        self.level.change_look(self.look_choice(), host);
        host.notices.say(format!("Look: {}", self.other_look.unwrap_or(&own)));
    }

    /// The picture alone, or the map that hides it, with no panels and at its finest.
    fn save_screenshot(&mut self, host: &mut Host) -> Result<String, Error> {
        let [width, height] = host.size;
        let image = if self.tools.map.is_whole() {
            map_view::picture(&self.tools.lesson, &self.level.game.scene(), host)?
        } else {
            let scene = self.scene().ok_or_else(|| Error::new("there is no picture to save"))?;
            host.renderer.capture(&scene, width, height)?
        };
        save_numbered(&self.level.file, "png", &image.encode_png()?)
    }

    fn save_walk(&self, host: &Host) -> Result<String, Error> {
        save_numbered(&self.level.file, "moves", self.written_walk(host)?.as_bytes())
    }

    pub(in crate::app) fn written_walk(&self, host: &Host) -> Result<String, Error> {
        if self.attempt.logs_mid_game {
            let key = self.keymap.cap(Command::Restart);
            let first = key.map_or("start the level".into(), |key| format!("press {key}"));
            return Err(Error::new(format!(
                "the level or a script changed during this walk, so it would not replay: {first} and walk it again",
            )));
        }
        if self.rules.is_some() {
            return Err(Error::new(
                "this game has a program's own rules, so a walk would not replay",
            ));
        }
        let (log, [width, height]) = (&self.attempt.log, host.size);
        let mut flags = self.level.look.flags();
        flags.push(format!("--size={width}x{height}"));
        flags.extend((self.zoom * self.tallness != 1.0).then(|| format!("--view={}", self.view())));
        let begun = self.clock.time - log.seconds();
        flags.extend((begun.abs() > 0.1).then(|| format!("--time={begun:.2}")));
        Ok(log.text(&self.level.file, &flags))
    }
}

fn report_saved(name: Result<String, Error>, host: &mut Host) {
    match name {
        Ok(name) => host.notices.record(format!("saved {name}")),
        Err(error) => host.notices.error(&error),
    }
}
