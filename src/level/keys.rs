//! Every key of the format, described once. The reader takes its types, ranges and defaults from
//! here, and the schema and the editor's panels are made from the same tables.

use super::WARNING_KINDS;

/// One kind of TOML table.
#[derive(Debug)]
pub(crate) struct Table {
    /// What messages call it.
    pub name: &'static str,
    pub keys: &'static [Key],
}

#[derive(Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub presence: Presence,
    pub doc: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Required,
    Optional,
    /// The value that it has when left out, as TOML.
    Default(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Bool,
    Number(Range),
    Color,
    Text,
    /// Letters, digits, `_` and `-`.
    Name,
    /// The name of a room that exists.
    Room,
    /// `portal` or `room/portal`, and then perhaps `.left` or `.right`.
    Portal,
    /// Relative to the level's file.
    Path,
    Choice(&'static [&'static str]),
    /// A list of choices.
    Choices(&'static [&'static str]),
    /// `[x, y]` within the coordinate limit.
    Point,
    /// `[x, y]`, which may span the whole range of coordinates at any scale.
    Shift,
    /// Two distinct points.
    Segment,
    /// Two distinct points or more.
    Line,
    /// Three distinct points or more.
    Polygon,
    /// Two rows of two numbers, with an inverse.
    Matrix,
    /// A matrix within the scale limit.
    Frame,
    /// A width, or `[width, height]`.
    Size,
    /// `[least, most]`.
    Interval,
    /// A list of polygons and `CIRCLE` tables.
    Holes,
    /// One of `PATTERNS`, or a `PATTERN` table.
    Pattern,
    /// Any names, each with a number, a list of up to four, or a colour.
    Params,
    Table(&'static Table),
    /// An array of tables.
    Tables(&'static Table),
}

/// The numbers that a key takes, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub least: f64,
    pub most: f64,
    pub whole: bool,
}

impl Range {
    pub const COORDINATE: Self =
        Self::new(-crate::assets::limits::COORDINATE, crate::assets::limits::COORDINATE);
    pub const LENGTH: Self = Self::new(1e-12, crate::assets::limits::COORDINATE);
    /// From the smallest frame to the largest is a factor of 10¹².
    pub const FACTOR: Self = Self::new(1e-12, 1e12);
    pub const WIDE: Self = Self::new(-1e12, 1e12);

    const fn new(least: f64, most: f64) -> Self {
        Self { least, most, whole: false }
    }
}

impl Table {
    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// The line that starts one of an array of these tables.
    pub fn header(&self) -> String {
        let within = if LEVEL.key(self.name).is_some() { "" } else { "room." };
        format!("[[{within}{}]]", self.name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.keys.iter().map(|key| key.name)
    }
}

const fn required(name: &'static str, kind: Kind, doc: &'static str) -> Key {
    Key { name, kind, presence: Presence::Required, doc }
}

const fn optional(name: &'static str, kind: Kind, doc: &'static str) -> Key {
    Key { name, kind, presence: Presence::Optional, doc }
}

const fn default(name: &'static str, kind: Kind, value: &'static str, doc: &'static str) -> Key {
    Key { name, kind, presence: Presence::Default(value), doc }
}

const fn color(value: &'static str) -> Key {
    default("color", Kind::Color, value, "`#rgb`, `#rrggbb` or a CSS name.")
}

const fn whole(least: f64, most: f64) -> Kind {
    Kind::Number(Range { least, most, whole: true })
}

/// The newest format that this reader knows.
pub(crate) const FORMAT: f64 = 1.0;
pub(crate) const PATTERNS: [&str; 4] = ["tiles", "planks", "grid", "none"];
pub(crate) const WALL_KINDS: [&str; 3] = ["plain", "glass", "curtain"];

const IDENTITY: &str = "[[1, 0], [0, 1]]";
const LENGTH: Kind = Kind::Number(Range::LENGTH);
const FACTOR: Kind = Kind::Number(Range::FACTOR);

const AT: Key = required("at", Kind::Point, "Where its middle is.");
const ANGLE: Key =
    default("angle", Kind::Number(Range::COORDINATE), "0", "Degrees, anticlockwise.");
const LAYER: Key = default("layer", whole(-1e6, 1e6), "0", "Higher layers lie on top.");
const POLYGON: Key = optional("points", Kind::Polygon, "The corners. Give this or `circle`.");
const DISC: Key = optional("circle", Kind::Table(&CIRCLE), "A circle. Give this or `points`.");
const MIRRORED: Key = optional("mirrored", Kind::Bool, "Wants one who is mirrored, or is not.");
const SIZED: Key = optional("size", Kind::Interval, "Wants one whose size is in `[least, most]`.");
const GLOW_COLOR: Key = color("\"#ffffff\"");
const GLOW_RANGE: Key = default("range", LENGTH, "8", "How far the light reaches.");
const GLOW_STRENGTH: Key =
    default("strength", Kind::Number(Range::new(0.0, 1000.0)), "1", "How bright it is.");

pub(crate) static LEVEL: Table = Table {
    name: "level",
    keys: &[
        default("format", whole(1.0, FORMAT), "1", "The version of the level format."),
        optional("title", Kind::Text, "The level's name, as players see it."),
        optional("description", Kind::Text, "One line for the menu."),
        default("view", FACTOR, "12", "The height of the picture in view units."),
        default("shadow", Kind::Color, "\"#000000\"", "The colour of what cannot be seen."),
        optional("ambient", Kind::Color, "Light everywhere. Left out: white, or dusk with lights."),
        optional("look", Kind::Path, "A built-in look's name, or a folder of shaders."),
        optional("params", Kind::Params, "Values for the look's parameters."),
        optional("allow", Kind::Choices(&WARNING_KINDS), "Kinds of warning to accept."),
        optional("player", Kind::Table(&PLAYER), "Where the player starts, and as what."),
        required("room", Kind::Tables(&ROOM), "An endless plane with coordinates of its own."),
        optional("link", Kind::Tables(&LINK), "Glues a portal to another place."),
    ],
};

pub(crate) static PLAYER: Table = Table {
    name: "player",
    keys: &[
        optional("room", Kind::Room, "The room to start in. Left out: the first."),
        default("at", Kind::Point, "[0, 0]", "Where to start."),
        default("frame", Kind::Frame, IDENTITY, "From room directions to the view's, in rows."),
        default("radius", LENGTH, "0.25", "In view units."),
        default("speed", LENGTH, "4", "View units a second."),
        color("\"#ffffff\""),
        optional("light", Kind::Table(&LAMP), "A light that the player carries."),
    ],
};

pub(crate) static LAMP: Table =
    Table { name: "player's light", keys: &[GLOW_COLOR, GLOW_RANGE, GLOW_STRENGTH] };

pub(crate) static ROOM: Table = Table {
    name: "room",
    keys: &[
        required("name", Kind::Name, "Unique in the level."),
        optional("like", Kind::Room, "An earlier room, of which this starts as a copy."),
        default("floor", Kind::Color, "\"#808080\"", "The floor's colour."),
        optional("pattern", Kind::Pattern, "A pattern or an image on the floor."),
        optional("wall", Kind::Tables(&WALL), "A line that stops sight and movement."),
        optional("shape", Kind::Tables(&SHAPE), "A filled polygon or circle."),
        optional("portal", Kind::Tables(&PORTAL), "A straight cut, which a link can glue."),
        optional("sprite", Kind::Tables(&SPRITE), "A PNG image on the floor."),
        optional("sign", Kind::Tables(&SIGN), "Text on the floor."),
        optional("light", Kind::Tables(&LIGHT), "A point of light."),
        optional("ball", Kind::Tables(&BALL), "A disc that the player can push."),
        optional("pickup", Kind::Tables(&PICKUP), "A thing to collect, or a key."),
        optional("door", Kind::Tables(&DOOR), "A wall that opens for a key or a plate."),
        optional("plate", Kind::Tables(&PLATE), "An area that the player or a ball presses."),
        optional("message", Kind::Tables(&MESSAGE), "An area that shows a text."),
        optional("goal", Kind::Tables(&GOAL), "An area that ends the level."),
    ],
};

pub(crate) static PATTERN: Table = Table {
    name: "pattern",
    keys: &[
        optional("kind", Kind::Choice(&PATTERNS), "A built-in pattern. Give this or `image`."),
        optional("image", Kind::Path, "A PNG file. Give this or `kind`."),
        default("size", Kind::Size, "2", "The width of one repeat, or `[width, height]`."),
        default("matrix", Kind::Frame, IDENTITY, "Turns, shears or mirrors it, in rows."),
        default("shift", Kind::Shift, "[0, 0]", "Where a corner of the repeat lies."),
    ],
};

pub(crate) static CIRCLE: Table =
    Table { name: "circle", keys: &[AT, required("radius", LENGTH, "In room units.")] };

pub(crate) static WALL: Table = Table {
    name: "wall",
    keys: &[
        required("points", Kind::Line, "The corners, in order."),
        default("closed", Kind::Bool, "false", "Joins the last point to the first."),
        optional("color", Kind::Color, "Its colour, in looks that show walls."),
        default(
            "kind",
            Kind::Choice(&WALL_KINDS),
            "\"plain\"",
            "Glass stops only movement, and a curtain only sight.",
        ),
    ],
};

pub(crate) static SHAPE: Table = Table {
    name: "shape",
    keys: &[
        POLYGON,
        DISC,
        optional("holes", Kind::Holes, "Polygons and circles to cut out of it."),
        color("\"#c0c0c0\""),
        optional("pattern", Kind::Pattern, "A pattern or an image on it."),
        default("solid", Kind::Bool, "false", "Stops movement and casts a shadow."),
        LAYER,
    ],
};

pub(crate) static PORTAL: Table = Table {
    name: "portal",
    keys: &[
        required("name", Kind::Name, "Unique in its room."),
        required("points", Kind::Segment, "Its two ends. Left and right are as from the first."),
        optional("color", Kind::Color, "Of a side in no link. Left out: the wall's that it opens."),
    ],
};

pub(crate) static SPRITE: Table = Table {
    name: "sprite",
    keys: &[
        required("image", Kind::Path, "A PNG file."),
        AT,
        default("size", Kind::Size, "1", "Its width, or `[width, height]`."),
        ANGLE,
        LAYER,
    ],
};

pub(crate) static SIGN: Table = Table {
    name: "sign",
    keys: &[
        required("text", Kind::Text, "One line or several, which are centred."),
        AT,
        default("size", LENGTH, "0.5", "The height of a line."),
        ANGLE,
        color("\"#ffffff\""),
        LAYER,
    ],
};

pub(crate) static LIGHT: Table = Table {
    name: "light",
    keys: &[
        AT,
        GLOW_COLOR,
        GLOW_RANGE,
        GLOW_STRENGTH,
        default("frame", Kind::Frame, IDENTITY, "From room directions to those of `range`."),
    ],
};

pub(crate) static BALL: Table = Table {
    name: "ball",
    keys: &[AT, default("radius", LENGTH, "0.35", "In room units."), color("\"#e8703a\"")],
};

pub(crate) static PICKUP: Table = Table {
    name: "pickup",
    keys: &[
        optional("name", Kind::Name, "What events call it."),
        AT,
        default("radius", LENGTH, "0.2", "In room units."),
        color("\"#ffd24a\""),
        optional("key", Kind::Name, "Makes it a key, for doors with the same `key`."),
        MIRRORED,
        SIZED,
    ],
};

pub(crate) static DOOR: Table = Table {
    name: "door",
    keys: &[
        optional("name", Kind::Name, "What events call it."),
        required("points", Kind::Segment, "Its two ends."),
        color("\"#b5763c\""),
        optional("key", Kind::Name, "The key that opens it."),
        optional("plate", Kind::Name, "The plate that holds it open."),
    ],
};

pub(crate) static PLATE: Table = Table {
    name: "plate",
    keys: &[
        required("name", Kind::Name, "What doors call it. A door wants all plates so named."),
        POLYGON,
        DISC,
        color("\"#5aa0d8\""),
        MIRRORED,
        SIZED,
    ],
};

pub(crate) static MESSAGE: Table = Table {
    name: "message",
    keys: &[required("text", Kind::Text, "Shown when the player comes here."), POLYGON, DISC],
};

pub(crate) static GOAL: Table = Table {
    name: "goal",
    keys: &[
        POLYGON,
        DISC,
        color("\"#58d68d\""),
        optional("next", Kind::Path, "The file of the level that follows."),
        default("pickups", whole(0.0, 1e6), "0", "How many pick-ups it wants, not counting keys."),
        MIRRORED,
        SIZED,
    ],
};

pub(crate) static LINK: Table = Table {
    name: "link",
    keys: &[
        required("from", Kind::Portal, "`portal` or `room/portal`, and perhaps `.left`, `.right`."),
        optional("to", Kind::Portal, "By two sides: the portal that it comes out of."),
        default("mirror", Kind::Bool, "false", "By two sides: mirrors the far room."),
        default("stretch", FACTOR, "1", "By two sides: how much deeper the far room looks."),
        default(
            "shear",
            Kind::Number(Range::WIDE),
            "0",
            "By two sides: leans the far room to the viewer's right.",
        ),
        default("matrix", Kind::Matrix, IDENTITY, "By matrix: `T` in `p' = T p + v`, in rows."),
        default("shift", Kind::Shift, "[0, 0]", "By matrix: `v` in `p' = T p + v`."),
        optional("room", Kind::Room, "By matrix: the far room. Left out: the portal's own."),
        default("one_way", Kind::Bool, "false", "Leaves out the way back."),
    ],
};

/// The keys of the two ways to write a link, which do not mix.
pub(crate) const LINK_BY_SIDES: [&str; 4] = ["to", "mirror", "stretch", "shear"];
pub(crate) const LINK_BY_MATRIX: [&str; 3] = ["matrix", "shift", "room"];

pub(crate) static TABLES: [&Table; 19] = [
    &LEVEL, &PLAYER, &ROOM, &LINK, &WALL, &SHAPE, &PORTAL, &SPRITE, &SIGN, &LIGHT, &BALL, &PICKUP,
    &DOOR, &PLATE, &MESSAGE, &GOAL, &PATTERN, &CIRCLE, &LAMP,
];
