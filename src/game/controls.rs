//! What a program or a script can work, apart from actors and portals.

use super::events::{EventKind, Site};
use super::play::Game;
use super::rules::End;
use crate::assets::{Color, Error, no_such};
use crate::level::STRENGTH;

/// Of the sparks of a win that has no goal.
const WON: Color = Color::rgb(0xff, 0xd2, 0x4a);

impl Game {
    /// Holds every door of this name open or shut, whatever its key and plate want. `None` leaves it
    /// to those again. A door waits to shut until no solid body is in it.
    ///
    /// # Errors
    /// If no door has that name.
    pub fn set_door(&mut self, name: &str, open: Option<bool>) -> Result<(), Error> {
        self.rules.locks.force(name, open)?;
        self.rules.locks.settle(&self.bodies, &mut self.events);
        self.changes += 1;
        Ok(())
    }

    /// Whether every door of this name is open.
    ///
    /// # Errors
    /// If no door has that name.
    pub fn is_open(&self, door: &str) -> Result<bool, Error> {
        let locks = &self.rules.locks;
        Ok(locks.named(door)?.iter().all(|&door| locks.open[door]))
    }

    /// Sets the strength of every light of this name. 0 switches it off.
    ///
    /// # Errors
    /// If no light has that name, or the strength is not from 0 to 1,000.
    pub fn set_light(&mut self, name: &str, strength: f64) -> Result<(), Error> {
        STRENGTH.check("strength", strength)?;
        let lights = || self.world.scenery.iter().flat_map(|room| &room.lights);
        if !lights().any(|light| light.name.as_deref() == Some(name)) {
            return Err(no_such("light", name, lights().filter_map(|light| light.name.as_deref())));
        }
        if self.lights.is_empty() {
            self.lights.extend(lights().map(|light| light.glow));
        }
        let named = lights().zip(&mut self.lights).filter(|it| it.0.name.as_deref() == Some(name));
        named.for_each(|(_, glow)| glow.strength = strength);
        Ok(())
    }

    /// Has [`Game::message`] give a text for so many seconds of ticks. An empty one ends the last.
    pub fn say(&mut self, text: &str, seconds: f64) {
        self.display.say(text.into(), seconds);
        if let Some((text, _)) = &self.display.said {
            self.events.tell(EventKind::Message, self.pose().room(), text.clone());
        }
    }

    /// Shows a number under a name, or with `None` takes it away.
    ///
    /// # Errors
    /// If it is not finite, or would be the 17th.
    pub fn set_counter(&mut self, name: &str, value: Option<f64>) -> Result<(), Error> {
        self.display.set_counter(name, value)
    }

    /// The counters that show, in the order in which they were first set.
    pub fn counters(&self) -> impl Iterator<Item = (&str, f64)> {
        self.display.counters.iter().map(|(name, value)| (&**name, *value))
    }

    /// Ends the level as a goal does, unless it has ended. `next` is as a goal's.
    pub fn win(&mut self, next: Option<&str>) {
        if self.rules.areas.end.is_none() {
            self.rules.areas.end = Some(End { is_won: true, next: next.map(Into::into) });
            let (room, at) = (self.pose().room(), self.pose().at);
            self.events.add(EventKind::Goal, Site { room, at, color: Some(WON) }, None);
        }
    }

    /// The same with no win.
    pub(super) fn leave(&mut self, next: Option<&str>) {
        self.rules.areas.end.get_or_insert(End { is_won: false, next: next.map(Into::into) });
    }
}
