//! The tree that both XML and JSON are read into. Its names are those of the XML.

use glam::DVec2;

use crate::assets::{Diagnostic, quoted};

/// A map within the level's limits has fewer, and this many take about half a gigabyte.
const MOST_ELEMENTS: usize = 2_500_000;
const DEEPEST: usize = 64;
/// The flag of cells that were written one to an element. Tiled takes the rest as empty.
pub(super) const MAY_END_EARLY: &str = "may end early";

pub(super) struct Element {
    pub tag: Box<str>,
    /// Names and values in turn, each ended by a zero.
    attributes: String,
    pub children: Vec<Element>,
    pub text: String,
    /// Where it begins in its file.
    at: usize,
}

/// Makes the elements of one file, and holds it to the limits.
#[derive(Default)]
pub(super) struct Elements(usize);

impl Elements {
    pub fn make(&mut self, tag: &str, at: usize, depth: usize) -> Result<Element, Diagnostic> {
        let (attributes, children, text) = Default::default();
        let element = Element { tag: tag.into(), attributes, children, text, at };
        self.0 += 1;
        if depth > DEEPEST {
            Err(element.fault("is nested beyond the limit of 64 levels"))
        } else if self.0 > MOST_ELEMENTS {
            Err(element.fault("is beyond the limit of 2,500,000 elements in a file"))
        } else {
            Ok(element)
        }
    }
}

impl Element {
    pub fn set(&mut self, name: &str, value: &str) {
        for text in [name, value] {
            self.attributes.extend(text.split('\0').chain(["\0"]));
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let mut texts = self.attributes.split('\0');
        let mut pairs = std::iter::from_fn(|| texts.next().zip(texts.next()));
        pairs.find(|pair| pair.0 == name).map(|pair| pair.1)
    }

    /// To Tiled, an empty one is one that is not there.
    pub fn word(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.word(name).map(|value| !matches!(value, "0" | "false"))
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, Diagnostic> {
        self.word(name).map(|word| self.read_number(name, word)).transpose()
    }

    /// `word` is some or all of the attribute `name`.
    pub fn read_number(&self, name: &str, word: &str) -> Result<f64, Diagnostic> {
        word.trim().parse().map_err(|_| {
            let fault = self.fault(format!("has {} in `{name}`, not a number", quoted(word)));
            fault.help("write digits and a decimal point, such as `1.5`")
        })
    }

    /// A comma in it can only be a decimal one.
    pub fn opacity(&self) -> Result<Option<f64>, Diagnostic> {
        let read = |word: &str| self.read_number("opacity", &word.replace(',', "."));
        self.word("opacity").map(read).transpose()
    }

    /// One below zero counts as zero.
    pub fn whole(&self, name: &str) -> Result<Option<u32>, Diagnostic> {
        Ok(self.number(name)?.map(|number| number as u32))
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: DVec2) -> Result<DVec2, Diagnostic> {
        Ok(DVec2::new(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y)))
    }

    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| &*child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| &*child.tag == tag)
    }

    /// What XML wraps in a child, JSON keeps in the element itself.
    pub fn within(&self, tag: &str) -> &Self {
        self.child(tag).unwrap_or(self)
    }

    /// `what` follows the element's name, as in "has no tiles".
    pub fn fault(&self, what: impl AsRef<str>) -> Diagnostic {
        let kind = match &*self.tag {
            "objectgroup" | "imagelayer" => "layer".to_owned(),
            tag => quoted(tag).replace('`', ""),
        };
        let subject = match (self.word("name"), self.word("id")) {
            (Some(name), _) => format!("the {kind} {}", quoted(name)),
            (_, Some(id)) => format!("the {kind} with id {}", quoted(id)),
            _ => format!("this {kind}"),
        };
        Diagnostic::error(self.at..self.at + 1, format!("{subject} {}", what.as_ref()))
    }
}
