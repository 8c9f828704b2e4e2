//! The keys for the volume.

use egui::Modifiers;

use super::keymap::{Binding, Command, SOUND};
use crate::app::Host;

/// Lets the keys for the volume work on a screen that has no level.
pub(in crate::app) fn take_volume_keys(host: &mut Host) {
    for Binding(command, keys, ..) in SOUND {
        if keys.iter().any(|&key| host.context.input_mut(|it| it.consume_key(Modifiers::NONE, key)))
        {
            change_volume(*command, host);
        }
    }
}

pub(super) fn change_volume(command: Command, host: &mut Host) {
    match command {
        Command::Quieter => host.volume.step(-1.0),
        Command::Louder => host.volume.step(1.0),
        _ => host.volume.is_muted ^= true,
    }
    host.notices.say(host.volume.words());
}
