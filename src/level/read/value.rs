//! One value, checked against the kind that its key takes.

use glam::{DMat2, DVec2};

use crate::assets::{Color, Diagnostic, MOST_SHOWN, did_you_mean, limits, one_of, quoted};
use crate::geometry;
use crate::level::keys::{PATTERNS, Range, Table, Type};
use crate::level::names::{LONGEST_NAME, is_name, name_from};
use crate::level::toml::{Children, DECIMAL_COMMA, Node};

pub(crate) enum Datum<'a> {
    Bool(bool),
    Number(f64),
    Text(&'a str),
    Color(Color),
    Pair(DVec2),
    Points(Vec<DVec2>),
    Matrix(DMat2),
    Part([u32; 4]),
    /// A value with parts of its own, which the caller reads.
    Node(Node<'a>),
    List(Children<'a>),
}

/// A Rust type that one variant of `Datum` becomes.
pub(crate) trait FromDatum<'a>: Sized {
    fn from_datum(datum: Datum<'a>) -> Option<Self>;
}

macro_rules! from_datum {
    ($($type:ty: $variant:ident($value:ident) => $made:expr,)*) => {$(
        impl<'a> FromDatum<'a> for $type {
            fn from_datum(datum: Datum<'a>) -> Option<Self> {
                if let Datum::$variant($value) = datum { Some($made) } else { None }
            }
        }
    )*};
}
from_datum! {
    bool: Bool(flag) => flag,
    f64: Number(number) => number,
    i32: Number(number) => number as i32,
    usize: Number(number) => number as usize,
    &'a str: Text(text) => text,
    // A text of several lines reads the same from a file with Windows line ends.
    String: Text(text) => text.replace("\r\n", "\n"),
    Color: Color(color) => color,
    DVec2: Pair(pair) => pair,
    [f64; 2]: Pair(pair) => pair.into(),
    Vec<DVec2>: Points(points) => points,
    [DVec2; 2]: Points(points) => points.try_into().ok()?,
    DMat2: Matrix(matrix) => matrix,
    [u32; 4]: Part(part) => part,
    Node<'a>: Node(node) => node,
    Children<'a>: List(nodes) => nodes,
    Vec<Node<'a>>: List(nodes) => nodes.collect(),
}

impl<'a> FromDatum<'a> for Datum<'a> {
    fn from_datum(datum: Self) -> Option<Self> {
        Some(datum)
    }
}

/// A list of points may hold several faults.
impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}

pub(crate) fn convert<'a>(ty: Type, node: &Node<'a>) -> Result<Datum<'a>, Vec<Diagnostic>> {
    let list = |what, help| node.elements().ok_or_else(|| expected(what, node).help(help));
    Ok(match ty {
        Type::Bool => Datum::Bool(node.as_bool().ok_or_else(|| {
            expected("`true` or `false`", node).help("write `true` or `false`, with no quotes")
        })?),
        Type::Number(range) => Datum::Number(number(node, range)?),
        Type::Color => Datum::Color(color(node)?),
        Type::Text | Type::Portal | Type::Room => Datum::Text(text(node)?),
        Type::Name(_) => Datum::Text(name(node)?),
        Type::SoundOr(_) | Type::Sounds if node.is_table() => Datum::Node(node.clone()),
        Type::SoundOr(_) if node.is_list() => Err(expected("one sound", node)
            .help("join the pieces into one file, or have a script change it"))?,
        Type::Path | Type::Sound | Type::SoundOr(_) => Datum::Text(path(node)?),
        Type::Sounds => Err(expected("a table", node).help("write `{ name = \"file.wav\" }`"))?,
        Type::Choice(choices) => Datum::Text(choice(node, choices)?),
        Type::Choices(_) => Datum::List(list("a list", "put square brackets round it")?),
        Type::Point => Datum::Pair(point(node)?),
        Type::Shift => Datum::Pair(pair(node, Range::WIDE, "[x, y]")?),
        Type::Segment => Datum::Points(segment(node)?),
        Type::Line => Datum::Points(line(node)?),
        Type::Polygon => Datum::Points(polygon(node)?),
        Type::Matrix => Datum::Matrix(matrix(node)?),
        Type::Frame => Datum::Matrix(frame(node)?),
        Type::Size if !node.is_list() => Datum::Number(number(node, Range::LENGTH)?),
        Type::Size => Datum::Pair(pair(node, Range::LENGTH, "[width, height]")?),
        Type::Interval => Datum::Pair(interval(node)?),
        Type::Part => Datum::Part(part(node)?),
        Type::Holes => Datum::List(list("a list", "write a list of polygons and circles")?),
        Type::Pattern if !node.is_table() => Datum::Text(pattern_name(node)?),
        Type::Pattern | Type::Params | Type::State | Type::Table(_) if node.is_table() => {
            Datum::Node(node.clone())
        }
        Type::Param => Datum::Node(node.clone()),
        Type::Scripts => {
            match node.elements() {
                Some(mut list) => list.try_for_each(|node| path(&node).map(drop))?,
                None => _ = path(node)?,
            }
            Datum::Node(node.clone())
        }
        Type::Texts => {
            each(node).iter().try_for_each(|node| text(node).map(drop))?;
            Datum::Node(node.clone())
        }
        Type::State => Err(expected("a table", node).help("write `{ name = value }`"))?,
        Type::Pattern | Type::Params => Err(expected("a table", node).help("write `[params]`"))?,
        Type::Table(table) => Err(not_a_table(table, node))?,
        Type::Tables(table) => Datum::List(tables(node, table)?),
    })
}

/// A lone value is short for a list of one.
pub(crate) fn each<'a>(node: &Node<'a>) -> Vec<Node<'a>> {
    node.elements().map_or_else(|| vec![node.clone()], Iterator::collect)
}

fn expected(what: &str, node: &Node) -> Diagnostic {
    Diagnostic::error(node.span.clone(), format!("expected {what}, found {}", node.description()))
}

fn fault(node: &Node, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(node.span.clone(), message).help(help)
}

pub(crate) fn number(node: &Node, range: Range) -> Result<f64, Diagnostic> {
    let Some(number) = node.as_number() else {
        let help = match node.as_str() {
            Some(text) if text.contains(',') => DECIMAL_COMMA,
            Some(text) if text.parse::<f64>().is_ok() => "write the number with no quotes",
            _ => "write one number, such as `2` or `0.5`",
        };
        return Err(expected("a number", node).help(help));
    };
    let Range { least, most, whole } = range;
    let message = if !number.is_finite() {
        "this is not a finite number"
    } else if whole && number.fract() != 0.0 {
        "this must be a whole number"
    } else if (least..=most).contains(&number) {
        return Ok(number);
    } else if least > 0.0 && number <= 0.0 {
        "this must be more than 0"
    } else if range == Range::COORDINATE {
        "this is beyond the coordinate limit of ±1,000,000"
    } else {
        "this is beyond the limit for its key"
    };
    let show = |n: f64| {
        if n != 0.0 && n.abs().log10().abs() > 6.5 { format!("{n:e}") } else { n.to_string() }
    };
    let span = if least == most {
        "write ".into()
    } else {
        format!("give a number from {} to ", show(least))
    };
    Err(fault(node, message, span + &show(most)))
}

fn text<'a>(node: &Node<'a>) -> Result<&'a str, Diagnostic> {
    node.as_str().ok_or_else(|| expected("text", node).help("write it in quotes"))
}

fn name<'a>(node: &Node<'a>) -> Result<&'a str, Diagnostic> {
    let name = text(node)?;
    if is_name(name) {
        return Ok(name);
    }
    // Mending a name as long as the file would take long, and no one would take the advice.
    let help = match (name.len() <= 16 * LONGEST_NAME).then(|| name_from(name)).flatten() {
        Some(name) => {
            format!("a name has only letters, digits, `_` and `-`; try {}", quoted(&name))
        }
        None => format!("a name has from 1 to {LONGEST_NAME} letters, digits, `_` and `-`"),
    };
    Err(fault(node, format!("{} is not a name", quoted(name)), help))
}

pub(crate) fn path<'a>(node: &Node<'a>) -> Result<&'a str, Diagnostic> {
    match text(node)? {
        "" => Err(fault(node, "this path is empty", "give a path, or leave the key out")),
        path if path.contains(char::is_control) => {
            let help = "a backslash starts an escape such as `\\t`; write `/` in a path";
            Err(fault(node, "this path has a control character", help))
        }
        path => Ok(path),
    }
}

pub(crate) fn choice<'a>(node: &Node<'a>, choices: &[&str]) -> Result<&'a str, Diagnostic> {
    let all = || one_of(choices.iter().copied());
    let word =
        node.as_str().ok_or_else(|| expected("text", node).help(format!("write {}", all())))?;
    if choices.contains(&word) {
        return Ok(word);
    }
    let help = did_you_mean(word, choices.iter().copied()).unwrap_or(format!("write {}", all()));
    Err(fault(node, format!("{} is not one of the choices", quoted(word)), help))
}

fn pattern_name<'a>(node: &Node<'a>) -> Result<&'a str, Diagnostic> {
    choice(node, &PATTERNS).map_err(|error| match node.as_str() {
        Some(path) if path.contains('.') => error.help("for an image, write `{ image = \"…\" }`"),
        _ => error,
    })
}

pub(crate) fn color(node: &Node) -> Result<Color, Diagnostic> {
    const FORMS: &str = "write `\"#rgb\"`, `\"#rrggbb\"` or a CSS name such as `\"tomato\"`";
    let text = node.as_str().ok_or_else(|| expected("a colour", node).help(FORMS))?;
    Color::parse(text).ok_or_else(|| {
        let respelt =
            [text.replace([' ', '-', '_'], ""), format!("#{}", text.trim_start_matches("0x"))];
        let help = match respelt.iter().find(|text| Color::parse(text).is_some()) {
            Some(text) => format!("did you mean {}?", quoted(text)),
            None if text.starts_with('#') && matches!(text.len(), 5 | 9) => {
                format!("colours are opaque and have no alpha; {FORMS}")
            }
            None => did_you_mean(text, Color::names()).unwrap_or(FORMS.into()),
        };
        fault(node, format!("{} is not a colour", quoted(text)), help)
    })
}

/// Of a look: one to four numbers, a colour as three from 0 to 1, or a switch as 0 or 1.
pub(crate) fn param(node: &Node) -> Result<Vec<f64>, Diagnostic> {
    if node.as_str().is_some() {
        return color(node).map(Color::to_param);
    }
    if let Some(is_on) = node.as_bool() {
        return Ok(vec![is_on.into()]);
    }
    let Some(parts) = node.elements() else { return Ok(vec![number(node, Range::WIDE)?]) };
    let count = parts.clone().count();
    if !(1..=4).contains(&count) {
        let message = format!("expected one to four numbers, found {count}");
        let help = "a parameter is a number, a list of up to four, a colour, `true` or `false`";
        return Err(Diagnostic::error(node.span.clone(), message).help(help));
    }
    parts.map(|part| number(&part, Range::WIDE)).collect()
}

fn pair(node: &Node, range: Range, form: &str) -> Result<DVec2, Diagnostic> {
    let list = node.elements().ok_or_else(|| {
        expected(&format!("`{form}`"), node).help("write two numbers in square brackets")
    })?;
    if let Some([x, y]) = &list.exactly() {
        return Ok(DVec2::new(number(x, range)?, number(y, range)?));
    }
    let count = list.clone().count();
    let help = match count {
        3 | 4 if list.clone().all(|node| node.as_number().is_some()) => DECIMAL_COMMA.into(),
        _ => format!("write `{form}`"),
    };
    Err(fault(node, format!("expected two numbers, found {count}"), help))
}

fn point(node: &Node) -> Result<DVec2, Diagnostic> {
    pair(node, Range::COORDINATE, "[x, y]")
}

fn interval(node: &Node) -> Result<DVec2, Diagnostic> {
    let ends = pair(node, Range { least: 0.0, ..Range::FACTOR }, "[least, most]")?;
    if ends.x > ends.y {
        return Err(fault(node, "no size lies in this range", "put the smaller number first"));
    }
    Ok(ends)
}

fn part(node: &Node) -> Result<[u32; 4], Diagnostic> {
    let form = "write `[x, y, width, height]`, in pixels from the image's top left";
    let list = node.elements().ok_or_else(|| expected("four numbers", node).help(form))?;
    let Some([x, y, width, height]) = &list.exactly() else {
        return Err(fault(node, format!("expected four numbers, found {}", list.count()), form));
    };
    let pixels = |node| number(node, Range::PIXELS).map(|number| number as u32);
    match [pixels(x)?, pixels(y)?, pixels(width)?, pixels(height)?] {
        [.., 0, _] | [.., 0] => Err(fault(node, "this part has no area", form)),
        part => Ok(part),
    }
}

/// With no point twice in a row.
fn points(node: &Node) -> Result<Vec<DVec2>, Vec<Diagnostic>> {
    let form = "write each point in brackets of its own: `[[0, 0], [1.5, 2]]`";
    let list = node.elements().ok_or_else(|| expected("a list of points", node).help(form))?;
    if list.clone().next().is_some() && list.clone().all(|node| node.as_number().is_some()) {
        return Err(fault(node, "expected a list of points, found a list of numbers", form).into());
    }
    let (mut points, mut faults) = (Vec::with_capacity(list.clone().count()), Vec::new());
    for node in list {
        match point(&node) {
            Ok(point) => points.push(point),
            Err(_) if faults.len() > MOST_SHOWN => break,
            Err(fault) => faults.push(fault),
        }
    }
    points.dedup();
    if faults.is_empty() { Ok(points) } else { Err(faults) }
}

fn line(node: &Node) -> Result<Vec<DVec2>, Vec<Diagnostic>> {
    let points = points(node)?;
    if points.len() < 2 {
        Err(fault(node, "this line has no length", "give two points that differ"))?;
    }
    Ok(points)
}

fn segment(node: &Node) -> Result<Vec<DVec2>, Vec<Diagnostic>> {
    let points = line(node)?;
    if points.len() > 2 {
        let message = format!("expected two points, found {}", points.len());
        Err(fault(node, message, "it is straight, so give only its two ends"))?;
    }
    Ok(points)
}

pub(crate) fn polygon(node: &Node) -> Result<Vec<DVec2>, Vec<Diagnostic>> {
    let mut points = points(node)?;
    if points.first() == points.last() {
        points.pop();
    }
    if points.len() < 3 {
        Err(fault(node, "this polygon has no area", "give three points or more that differ"))?;
    }
    Ok(points)
}

fn matrix(node: &Node) -> Result<DMat2, Diagnostic> {
    let rows = node.elements().and_then(|rows| rows.exactly());
    let [top, bottom] = match &rows {
        Some([top, bottom]) if top.is_list() => [top, bottom],
        _ => return Err(fault(node, "expected a matrix", "write two rows: `[[1, 0], [0, 1]]`")),
    };
    let (top, bottom) = (pair(top, Range::WIDE, "[a, b]")?, pair(bottom, Range::WIDE, "[c, d]")?);
    let matrix = DMat2::from_cols(top, bottom).transpose();
    // Rows such as [0.1, 0.3] and [0.7, 2.1] are parallel, but their products round differently.
    let rounding = 4.0 * f64::EPSILON * ((top.x * bottom.y).abs() + (top.y * bottom.x).abs());
    if matrix.determinant().abs() <= rounding {
        let message = "this matrix has no inverse, so the room would be squashed onto a line";
        return Err(fault(node, message, "neither row may be a multiple of the other"));
    }
    within_scale(node, matrix, Range::FACTOR.most.powi(2), "10²⁴")
}

fn frame(node: &Node) -> Result<DMat2, Diagnostic> {
    within_scale(node, matrix(node)?, limits::SCALE, "1,000,000")
}

fn within_scale(node: &Node, matrix: DMat2, limit: f64, words: &str) -> Result<DMat2, Diagnostic> {
    let [least, most] = geometry::scales(matrix);
    // The slack lets a matrix that is exactly at the limit pass in spite of rounding.
    if most.max(1.0 / least) <= limit * (1.0 + 1e-12) {
        return Ok(matrix);
    }
    let message = format!("this matrix is beyond the scale limit of {words}");
    Err(fault(node, message, "it may not stretch or shrink any direction by a greater factor"))
}

fn interior(table: &Table) -> String {
    let keys: Vec<_> = table.names().take(2).map(|key| format!("{key} = ...")).collect();
    format!("`{{ {} }}`", keys.join(", "))
}

fn not_a_table(table: &Table, node: &Node) -> Diagnostic {
    let help = match node.elements() {
        Some(list) if list.clone().any(|node| node.is_table()) => {
            "it is one table, with single brackets".into()
        }
        _ => format!("write {}", interior(table)),
    };
    expected("a table", node).help(help)
}

fn tables<'a>(node: &Node<'a>, table: &Table) -> Result<Children<'a>, Diagnostic> {
    let list = node.elements().ok_or_else(|| {
        let help =
            format!("start each {} with `{}`, in double brackets", table.name, table.header());
        expected("a list of tables", node).help(help)
    })?;
    match list.clone().find(|node| !node.is_table()) {
        Some(other) => Err(not_a_table(table, &other)),
        None => Ok(list),
    }
}
