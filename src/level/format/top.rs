//! The keys at the top of a level, and reading a whole one.

use std::sync::LazyLock;

use glam::{DMat2, DVec2};

use super::animation::Pictured;
use super::behaviour::Behaviour;
use super::field::{Field, table};
use super::items::{Glow, ItemKind, LAMP, lamp};
use super::link::{LINK, Link, links};
use super::outline::CIRCLE;
use super::paint::PATTERN;
use super::room::{ROOM, Room, rooms};
use super::sound::{Audio, CARRIED_SOUND, RECORDING};
use crate::assets::{Color, Diagnostic, Location, Source, Span, font::Font};
use crate::level::keys::{
    FACTOR, IDENTITY, Key, LENGTH, Table, Type, color, default, optional, required, whole,
};
use crate::level::read::{Count, Fields, MOST_ERRORS, Reader, value};
use crate::level::toml::{Children, Node, Spanned, parse_toml};

/// The newest format that this reader knows.
const FORMAT: f64 = 1.0;
/// The names that `allow` takes.
pub(crate) const WARNING_KINDS: [&str; 7] =
    ["cone-point", "gap", "start", "unreachable", "floor-mismatch", "missing-glyph", "script"];

pub(crate) static LEVEL: LazyLock<Table> = LazyLock::new(|| {
    let format = default(whole(1.0, FORMAT), 1, "The version of the level format.").named("format");
    let last = [
        optional(Type::Table(&PLAYER), "Where the player starts, and as what.").named("player"),
        required(Type::Tables(&ROOM), "An endless plane with coordinates of its own.")
            .named("room"),
        optional(Type::Tables(&LINK), "Glues a portal to another place.").named("link"),
    ];
    Table::new("level", [format].into_iter().chain(Settings::keys()).chain(last).collect())
});
pub(crate) static PLAYER: LazyLock<Table> = LazyLock::new(|| Table::new("player", Player::keys()));

/// Every table of the format, the outermost first.
pub(crate) fn tables() -> impl Iterator<Item = &'static Table> {
    let items = ItemKind::ALL.iter().map(|kind| kind.table());
    let inner = [&*PATTERN, &CIRCLE, &LAMP, &RECORDING, &CARRIED_SOUND];
    [&*LEVEL, &PLAYER, &ROOM, &LINK].into_iter().chain(items).chain(inner)
}

/// Values for a look's parameters.
pub(crate) type ParamValues = Vec<(Spanned<String>, Vec<f64>)>;

table! {
    Settings {
        about: About;
        style: Style;
        audio: Audio;
        behaviour: Behaviour;
        allow: Vec<String> =
            optional(Type::Choices(&WARNING_KINDS), "Kinds of warning to accept.") => allow;
    }

    About {
        title: Option<String> = optional(Type::Text, "The level's name, as players see it.");
        description: Option<String> = optional(Type::Text, "One line for the menu.");
    }

    /// How the whole level is drawn.
    Style {
        view: f64 = default(FACTOR, 12, "The height of the picture in view units.");
        shadow: Color = default(Type::Color, "#000000", "The colour of what cannot be seen.");
        ambient: Option<Color> =
            optional(Type::Color, "Light everywhere. Left out: white, or dusk with lights.");
        /// One or none. Reading hands it on to each sign.
        font: Vec<Font> = optional(Type::Path, "A TTF or OTF file for signs. Left out: built in.");
        look: Option<Spanned<String>> =
            optional(Type::Path, "A built-in look's name, or a folder of shaders.");
        params: ParamValues = optional(Type::Params, "Values for the look's parameters.") => params;
    }

    Player {
        span: Span;
        room: usize = optional(Type::Room, "The room to start in. Left out: the first.") => room;
        at: DVec2 = default(Type::Point, DVec2::ZERO, "Where to start.");
        frame: DMat2 =
            default(Type::Frame, IDENTITY, "From room directions to the view's, in rows.");
        radius: f64 = default(LENGTH, 0.25, "In view units.");
        speed: f64 = default(LENGTH, 4, "View units a second.");
        color: Color = color("#ffffff");
        /// Its range is in view units.
        light: Option<Glow> =
            optional(Type::Table(&LAMP), "A light that the player carries.") => lamp;
        picture: Pictured;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    pub settings: Settings,
    pub player: Player,
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
    /// As the limit counts them.
    pub segments: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// As much of the level as is sound. It has no rooms only if there is an error, and never
    /// any if it is beyond a limit on its size.
    pub level: Level,
    /// All errors, in the order of the file.
    pub diagnostics: Vec<Diagnostic>,
    /// The images, fonts, sounds and scripts that the level names, readable or not, for one who watches for changes.
    pub files: Vec<Location>,
}

/// Makes every check that needs no geometry. Paths in the level are relative to `folder`.
pub(crate) fn read(source: &Source, folder: Option<&Location>) -> Reading {
    let parsed = parse_toml(&source.text);
    let Some(root) = parsed.root() else {
        return Reading { diagnostics: parsed.errors, ..Reading::default() };
    };
    if let Err(error) = newer(&root, &LEVEL, "format", FORMAT) {
        return Reading { diagnostics: vec![error], ..Reading::default() };
    }
    let mut reader = Reader::of(source, &parsed, folder, tables().collect());
    if admit_items(&mut reader, &root).is_none() {
        return Reading { diagnostics: reader.diagnostics, ..Reading::default() };
    }
    let mut fields = reader.fields(&root, &LEVEL);
    // Building a world from the part that fitted would make the refusal slow.
    let level = level(&mut reader, &mut fields).filter(|_| !reader.over_limit).unwrap_or_default();
    let (files, diagnostics) = reader.finish();
    Reading { level, diagnostics, files }
}

/// Each item counts at least once, so a level with too many is refused before any is read.
fn admit_items(reader: &mut Reader, root: &Node) -> Option<()> {
    for entry in root.list("room").flat_map(|room| room.entries()) {
        let count = Count { segments: 1, portals: usize::from(entry.key == "portal") };
        for item in entry.node.elements().into_iter().flatten().take_while(Node::is_table) {
            reader.admit(count, &item.span)?;
        }
    }
    reader.count = Count::default();
    Some(())
}

/// With every key left out.
impl Default for Level {
    fn default() -> Self {
        level(&mut Reader::default(), &mut Fields::empty(&LEVEL)).expect("its keys have defaults")
    }
}

fn level(reader: &mut Reader, fields: &mut Fields) -> Option<Level> {
    // A room with no name is an error, so there is no use in reading millions of them.
    let mut nameless = 0;
    let is_worth_reading = |room: &Node| {
        nameless += usize::from(room.get("name").is_none());
        nameless <= MOST_ERRORS
    };
    let nodes =
        fields.take("room").map(|all: Children| Vec::from_iter(all.take_while(is_worth_reading)));
    if nodes.as_ref().is_some_and(Vec::is_empty) {
        let help = "add one, starting with `[[room]]`";
        reader.error(fields.span_of("room"), "this level has no room", help);
        reader.names_lost = true;
    }
    let mut rooms = rooms(reader, &nodes.unwrap_or_default());
    let settings = Settings::read(reader, fields, "")?;
    for sign in rooms.iter_mut().flat_map(|room| &mut room.scenery.signs) {
        sign.font.extend_from_slice(&settings.style.font);
    }
    let player = fields.take("player").map(|node| reader.fields(&node, &PLAYER));
    let player = Player::read(reader, &mut player.unwrap_or(Fields::empty(&PLAYER)), "")?;
    let links = links(reader, fields, &rooms);
    Some(Level { settings, player, rooms, links, segments: reader.count.segments })
}

/// A file of an unknown version may have any keys at all, so this is the only thing to say about it.
pub(super) fn newer(root: &Node, table: &Table, key: &str, known: f64) -> Result<(), Diagnostic> {
    let Some(node) = root.get(key) else { return Ok(()) };
    let (message, help) = match node.as_number().filter(|it| it.is_finite()) {
        Some(found) if found.fract() != 0.0 => (
            format!("`{key}` is a whole number, and there is no {key} {found}"),
            format!("write `{key} = {known}`; a higher number needs a newer unflat"),
        ),
        Some(found) if found > known => (
            format!("this {} has {key} {found}, and needs a newer unflat", table.name),
            format!("this version reads {key} {known}"),
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::error(node.span, message).help(help))
}

fn room(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<usize> {
    fields.take(key).and_then(|name| reader.room_named(name, &fields.span_of(key))).or(Some(0))
}

fn allow(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Vec<String>> {
    allowed(reader, fields, key, &WARNING_KINDS)
}

pub(super) fn allowed(
    reader: &mut Reader,
    fields: &mut Fields,
    key: &str,
    known: &[&str],
) -> Option<Vec<String>> {
    let kinds = fields.take::<Children>(key).into_iter().flatten().map_while(|node| {
        let kind = value::choice(&node, known).map_err(|fault| reader.report(fault));
        (!reader.has_given_up()).then_some(kind)
    });
    Some(kinds.flatten().map(str::to_owned).collect())
}

fn params(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<ParamValues> {
    let Some(node) = fields.take::<Node>(key) else { return Some(Vec::new()) };
    let params = node.entries().map_while(|entry| {
        let name = Spanned { value: entry.key.to_owned(), span: entry.key_span };
        let numbers = value::param(&entry.node).map_err(|fault| reader.report(fault));
        (!reader.has_given_up()).then(|| numbers.map(|numbers| (name, numbers)))
    });
    Some(params.flatten().collect())
}
