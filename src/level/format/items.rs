//! The kinds of item that a room holds.

use std::sync::LazyLock;

use glam::{DMat2, DVec2};

use super::animation::Pictured;
use super::behaviour::Behaviour;
use super::field::{Field, table};
use super::kind::is_game_file;
use super::outline::{Outline, angle, holes, layer, middle};
use super::paint::Paint;
use super::pictures::{Sprite, Tiles};
use super::sound::{CARRIED_SOUND, Sound, Source, carried};
use crate::assets::{Color, Span, font::Font};
use crate::level::keys::{
    IDENTITY, Key, LENGTH, Range, Role, Table, Type, color, default, optional, required, whole,
};
use crate::level::read::{Fields, Reader, value::Datum};
use crate::level::toml::Spanned;

/// Each kind has the name of its struct.
macro_rules! item_kinds {
    ($($kind:ident = $name:literal, $doc:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) enum ItemKind {
            $($kind),*
        }

        impl ItemKind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub fn table(self) -> &'static Table {
                static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| {
                    let tagged = |keys: Vec<Key>| keys.into_iter().chain([tag()]).collect();
                    vec![$(Table { name: $name, keys: tagged($kind::keys()), is_item: true }),*]
                });
                &TABLES[self as usize]
            }

            /// The keys of a room that hold them.
            pub(super) fn keys() -> Vec<Key> {
                vec![$(optional(Type::Tables(Self::$kind.table()), $doc).named($name)),*]
            }
        }
    };
}
item_kinds! {
    Wall = "wall", "A line that stops sight and movement.";
    Shape = "shape", "A filled polygon or circle.";
    Portal = "portal", "A straight cut, which a link can glue.";
    Tiles = "tiles", "A grid of pictures from one sheet.";
    Sprite = "sprite", "An image on the floor.";
    Sign = "sign", "Text on the floor.";
    Light = "light", "A point of light.";
    Ball = "ball", "A disc that the player can push.";
    Pickup = "pickup", "A thing to collect, or a key.";
    Door = "door", "A wall that opens for a key, a plate or a script.";
    Plate = "plate", "An area that the player, a ball or an actor presses.";
    Message = "message", "An area that shows a text.";
    Goal = "goal", "An area that ends the level.";
    Actor = "actor", "A disc that moves by itself, and may have scripts.";
    Sound = "sound", "A sound that loops at a place.";
}

const NAME: Type = Type::Name(Role::Own);
pub(crate) const STRENGTH: Range = Range::new(0.0, 1000.0);
pub(crate) const SHARE: Range = Range::new(0.0, 1.0);
pub(crate) const AMOUNT: Range = Range { least: 0.0, ..Range::LENGTH };

pub(super) static LAMP: LazyLock<Table> =
    LazyLock::new(|| Table::new("carried light", Glow::keys()));

table! {
    Wall {
        /// Two or more, with none twice in a row.
        points: Vec<DVec2> = required(Type::Line, "The corners, in order.");
        closed: bool = default(Type::Bool, false, "Joins the last point to the first.");
        color: Option<Color> = optional(Type::Color, "Its colour, in looks that show walls.");
        kind: WallKind = default(Type::Choice(&WallKind::WORDS), "plain",
            "Glass stops only movement, and a curtain only sight.");
    }

    Shape {
        span: Span;
        outline: Outline;
        holes: Vec<Outline> =
            optional(Type::Holes, "Polygons and circles to cut out of it.") => holes;
        paint: Paint;
        solid: bool = default(Type::Bool, false, "Stops movement and casts a shadow.");
        hidden: bool = default(Type::Bool, false, "Is not drawn, so what lies under a solid shows.");
        /// Within one layer: shapes, tiles, sprites and then signs, each in the order of the file.
        layer: i32 = layer();
    }

    Portal {
        span: Span;
        name: String = required(NAME, "Unique in its room.");
        points: [DVec2; 2] =
            required(Type::Segment, "Its two ends. Left and right are as from the first.");
        color: Option<Color> =
            optional(Type::Color, "Of a side in no link. Left out: the wall's that it opens.");
    }

    Sign {
        /// Of the text.
        span: Span;
        text: String = required(Type::Text, "One line or several, which are centred.");
        /// Its own, and then the level's.
        font: Vec<Font> = optional(Type::Path, "A TTF or OTF file. Left out: the level's.");
        at: DVec2 = middle();
        size: f64 = default(LENGTH, 0.5, "The height of a line.");
        angle: f64 = angle();
        color: Color = color("#ffffff");
        layer: i32 = layer();
    } => at_text

    /// The light of a lamp, placed or carried.
    #[derive(Copy)]
    Glow {
        color: Color = color("#ffffff");
        range: f64 = default(LENGTH, 8, "How far the light reaches.");
        strength: f64 = default(Type::Number(STRENGTH), 1, "How bright it is.");
        /// Less than `range`.
        radius: f64 = default(Type::Number(AMOUNT), 0,
            "Makes it a disc, measured like its range.");
    } => within_range

    Light {
        name: Option<String> = optional(NAME, "What scripts call it.");
        at: DVec2 = middle();
        glow: Glow;
        frame: DMat2 = default(Type::Frame, IDENTITY, "From room directions to those of `range`.");
    }

    Ball {
        at: DVec2 = middle();
        radius: f64 = default(LENGTH, 0.35, "In room units.");
        color: Color = color("#e8703a");
        picture: Pictured;
    }

    /// What an item asks of a body's frame.
    #[derive(Copy, Default)]
    Demand {
        mirrored: Option<bool> = optional(Type::Bool, "Wants one who is mirrored, or is not.");
        size: Option<[f64; 2]> =
            optional(Type::Interval, "Wants one whose size is in `[least, most]`.");
    }

    Pickup {
        span: Span;
        name: Option<String> = optional(NAME, "What events call it.");
        at: DVec2 = middle();
        radius: f64 = default(LENGTH, 0.2, "In room units.");
        color: Color = color("#ffd24a");
        key: Option<String> = optional(Type::Name(Role::Defines("key")),
            "Makes it a key, for doors with the same `key`.");
        demand: Demand;
        picture: Pictured;
    }

    /// Has a name, a key or a plate. Each of the last two names one that exists in the level.
    Door {
        span: Span;
        name: Option<String> = optional(NAME, "What events and scripts call it.");
        points: [DVec2; 2] = required(Type::Segment, "Its two ends.");
        color: Color = color("#b5763c");
        key: Option<String> = optional(Type::Name(Role::Uses("key")), "The key that opens it.");
        plate: Option<String> =
            optional(Type::Name(Role::Uses("plate")), "The plate that holds it open.");
    }

    Plate {
        span: Span;
        name: String = required(Type::Name(Role::Defines("plate")),
            "What doors call it. A door wants all plates so named.");
        area: Outline;
        color: Color = color("#5aa0d8");
        demand: Demand;
    }

    Message {
        text: String = required(Type::Text, "Shown when the player comes here.");
        area: Outline;
    }

    Goal {
        span: Span;
        area: Outline;
        color: Color = color("#58d68d");
        /// Relative to this level. It exists.
        next: Option<String> =
            optional(Type::Path, "The file of the level that follows.") => next_level;
        pickups: usize =
            default(whole(0.0, 1e6), 0, "How many pick-ups it wants, not counting keys.");
        demand: Demand;
    }

    Actor {
        span: Span;
        name: Option<String> = optional(NAME, "What scripts and `walk` call it.");
        at: DVec2 = middle();
        radius: f64 = default(LENGTH, 0.25, "In its own view units, as are its speeds.");
        color: Color = color("#d9534f");
        velocity: DVec2 = default(Type::Point, DVec2::ZERO, "Units a second.");
        bounce: f64 = default(Type::Number(SHARE), 0, "From 0, which slides, to 1, which loses no speed.");
        drag: f64 = default(Type::Number(AMOUNT), 0, "How quickly it slows: by a factor of e^drag a second.");
        mass: f64 = default(Type::Number(AMOUNT), 1, "Nothing pushes one of mass 0.");
        solid: bool = default(Type::Bool, true, "If not, it only senses other bodies. Walls still stop it.");
        speed: f64 = default(Type::Number(AMOUNT), 2, "For its scripts, in units a second.");
        hidden: bool = default(Type::Bool, false, "Is not drawn.");
        template: bool = default(Type::Bool, false, "Is not there at the start. Scripts make copies of it.");
        behaviour: Behaviour;
        light: Option<Glow> = optional(Type::Table(&LAMP), "A light that it carries.") => lamp;
        sound: Option<Source> =
            optional(Type::SoundOr(&CARRIED_SOUND), "A sound that it carries, which loops.") => carried;
        picture: Pictured;
    } => named_if_template
}

/// The key that every item has, and a room for its floor.
pub(super) fn tag() -> Key {
    default(Type::Number(Range::WIDE), 0, "A number for a look to read.").named("tag")
}

impl Actor {
    /// With every key left out.
    pub fn plain() -> &'static Self {
        static PLAIN: LazyLock<Actor> = LazyLock::new(|| {
            let mut fields =
                Fields::empty(ItemKind::Actor.table()).with("at", Datum::Pair(DVec2::ZERO));
            Actor::read(&mut Reader::default(), &mut fields, "").expect("its keys have defaults")
        });
        &PLAIN
    }
}

impl Glow {
    /// With every key left out, but switched off.
    pub fn dark() -> Self {
        static PLAIN: LazyLock<Glow> = LazyLock::new(|| {
            let glow = Glow::read(&mut Reader::default(), &mut Fields::empty(&LAMP), "");
            glow.expect("its keys have defaults")
        });
        Self { strength: 0.0, ..*PLAIN }
    }
}

pub(super) fn lamp(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Option<Glow>> {
    let lamp = fields.take(key).map(|node| reader.fields(&node, &LAMP));
    Some(lamp.and_then(|mut lamp| Glow::read(reader, &mut lamp, key)))
}

fn named_if_template(reader: &mut Reader, fields: &Fields, actor: Actor) -> Option<Actor> {
    if actor.template && !fields.has("name") {
        reader.missing(fields, "`name`", "a script asks for a copy of a template by its name");
    }
    Some(actor)
}

fn at_text(_: &mut Reader, fields: &Fields, sign: Sign) -> Option<Sign> {
    Some(Sign { span: fields.span_of("text"), ..sign })
}

fn within_range(reader: &mut Reader, fields: &Fields, glow: Glow) -> Option<Glow> {
    if glow.radius < glow.range {
        return Some(glow);
    }
    // A faulty range has fallen back to its default, which says nothing about the radius.
    if !fields.faulty {
        let message = format!("a light's radius must be less than its range of {}", glow.range);
        reader.error(fields.span_of("radius"), message, "make it smaller, or raise `range`");
    }
    Some(Glow { radius: 0.0, ..glow })
}

fn next_level(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Option<String>> {
    Some(fields.take_spanned(key).and_then(|path: Spanned<&str>| {
        require_level(reader, "the next level", &path).map(|()| path.value.to_owned())
    }))
}

pub(super) fn require_level(reader: &mut Reader, what: &str, path: &Spanned<&str>) -> Option<()> {
    let file = reader.locate(path)?;
    reader.require(what, &file, path)?;
    if is_game_file(&file) {
        reader.error(path.span.clone(), "this is a game file, not a level", "name a level's file");
        return None;
    }
    Some(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WallKind {
    Plain,
    Glass,
    Curtain,
}

impl WallKind {
    const WORDS: [&str; 3] = ["plain", "glass", "curtain"];

    /// For a wall that gives none.
    pub fn color(self) -> Color {
        match self {
            Self::Plain => Color::rgb(0x9a, 0x90, 0x84),
            Self::Glass => Color::rgb(0xa8, 0xe0, 0xf0),
            Self::Curtain => Color::rgb(0x98, 0x38, 0x50),
        }
    }
}

impl Field for WallKind {
    fn read(_: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self> {
        let word: &str = fields.take(key)?;
        [Self::Plain, Self::Glass, Self::Curtain]
            .into_iter()
            .find(|&it| Self::WORDS[it as usize] == word)
    }
}

/// Empty if the key is left out or faulty.
impl Field for Vec<Font> {
    fn read(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Self> {
        Some(fields.take_spanned(key).and_then(|path| reader.font(path)).into_iter().collect())
    }
}

impl Shape {
    pub fn holds(&self, point: DVec2) -> bool {
        self.outline.holds(point) && !self.holes.iter().any(|hole| hole.holds(point))
    }

    /// The outline, and then the holes.
    pub fn rings(&self) -> impl Iterator<Item = &Outline> {
        std::iter::once(&self.outline).chain(&self.holes)
    }
}
