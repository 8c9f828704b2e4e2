//! What a game file says of the player's controls: its own buttons, and the engine's tools.

use std::sync::LazyLock;

use super::field::{Field, table};
use crate::assets::{did_you_mean, quoted};
use crate::level::keys::{Key, Role, Table, Type, optional, required};
use crate::level::read::{Fields, Reader, value};
use crate::level::toml::{Children, Node, Spanned};

/// Those that a button can have, by their place on a US keyboard.
pub(crate) const KEYS: &str = "B C E F G H I J K L M N O P Q R T U V X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Space Enter Tab Backspace Insert Delete Home End PageUp PageDown \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F12 - = [ ] \\ ; ' ` , . / MouseLeft MouseRight MouseMiddle";

/// Those that keep their job, and that job.
const RESERVED: [(&str, &str); 4] = [
    ("W A S D Up Down Left Right ArrowUp ArrowDown ArrowLeft ArrowRight", "walks"),
    ("Esc Escape", "opens the pause menu"),
    ("F11", "fills the screen"),
    ("Shift Ctrl Control Alt Cmd", "only changes what other keys do"),
];

pub(super) static BUTTON: LazyLock<Table> = LazyLock::new(|| Table::new("button", Button::keys()));

table! {
    Button {
        name: Spanned<String> = required(Type::Name(Role::Own), "What scripts call it.");
        /// Each as [`KEYS`] spells it.
        keys: Vec<Spanned<&'static str>> =
            required(Type::Texts, "A key or a mouse button, or a list of them.") => keys;
        label: Option<String> = optional(Type::Text, "What it does. Left out: its name.");
    }
}

macro_rules! tools {
    ($($tool:ident $name:literal)*) => {
        /// One of the engine's keys or tools, which a game may keep from the player.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Tool { $($tool),* }

        impl Tool {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$tool),*];
            pub const NAMES: [&str; Self::ALL.len()] = [$($name),*];
        }
    };
}
tools! {
    Restart "restart" Help "help" MouseWalk "mouse-walk" Volume "volume" FullScreen "full-screen"
    Screenshot "screenshot" Run "run" PathWalk "path-walk" Zoom "zoom" Skip "skip" Map "map"
    Portals "portals" Trail "trail" Beam "beam" Ruler "ruler" Triangle "triangle" Readout "readout"
    Looks "looks" LookPanel "look-panel" Statistics "statistics" SaveWalk "save-walk"
}

impl Tool {
    pub(super) const USUAL: [&str; 6] =
        ["restart", "help", "mouse-walk", "volume", "full-screen", "screenshot"];
}

pub(super) fn tools(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Vec<Tool>> {
    let names = fields.take::<Children>(key)?.map_while(|node| {
        let name = value::choice(&node, &Tool::NAMES).map_err(|fault| reader.report(fault));
        (!reader.has_given_up()).then_some(name)
    });
    let names = Vec::from_iter(names.flatten());
    let all = Tool::ALL.into_iter().zip(Tool::NAMES);
    Some(all.filter(|(_, name)| names.contains(name)).map(|(tool, _)| tool).collect())
}

pub(super) fn buttons(reader: &mut Reader, owner: &mut Fields, _: &str) -> Option<Vec<Button>> {
    let mut all = Vec::<Button>::new();
    reader.each(owner, &BUTTON, |reader, fields| {
        let Some(button) = Button::read(reader, fields, "") else { return };
        let Spanned { value: name, span } = &button.name;
        if all.iter().any(|other| other.name.value == *name) {
            let message = format!("two buttons are named {}", quoted(name));
            return reader.error(span.clone(), message, "give one button a list of `keys`");
        }
        for Spanned { value: key, span } in &button.keys {
            if let Some(other) = all.iter().find(|it| it.keys.iter().any(|it| it.value == *key)) {
                let other = quoted(&other.name.value);
                let message = format!("{} is already a key of the button {other}", quoted(key));
                return reader.error(span.clone(), message, "choose another key for one of them");
            }
        }
        all.push(button);
    });
    Some(all)
}

fn keys(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Vec<Spanned<&'static str>>> {
    let (nodes, mut keys) = (value::each(&fields.take(key)?), Vec::<Spanned<_>>::new());
    if nodes.is_empty() {
        reader.error(
            fields.span_of(key),
            "this button has no key",
            "name one, such as `\"Space\"`",
        );
    }
    for node in nodes {
        if reader.has_given_up() {
            break;
        }
        let known = known_key(reader, &node).filter(|&new| keys.iter().all(|it| it.value != new));
        keys.extend(known.map(|value| Spanned { value, span: node.span }));
    }
    (!keys.is_empty()).then_some(keys)
}

fn known_key(reader: &mut Reader, node: &Node) -> Option<&'static str> {
    let word = node.as_str()?;
    let plain = if word.len() > 1 { word.replace([' ', '-', '_'], "") } else { word.to_owned() };
    let among = |keys: &'static str| keys.split(' ').find(|key| key.eq_ignore_ascii_case(&plain));
    if let Some(key) = among(KEYS) {
        return Some(key);
    }
    let (message, help) = match RESERVED.iter().find(|(keys, _)| among(keys).is_some()) {
        Some((_, job)) => (format!("{} {job}, so no button can have it", quoted(word)), None),
        None => (format!("{} is not a key", quoted(word)), did_you_mean(word, KEYS.split(' '))),
    };
    let usual =
        "name another letter, a digit, `Space`, `Enter`, `Tab`, `MouseLeft` or `MouseRight`";
    reader.error(node.span.clone(), message, help.unwrap_or(usual.into()));
    None
}
