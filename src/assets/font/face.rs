//! One font: reading it, shaping a run of text in it, and the outlines of its glyphs.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{collections::HashMap, fmt, ops::Range};

use glam::DVec2;
use harfrust::font::Blob;
use harfrust::{Buffer, BufferFlags, Direction, GlyphId, Script};
use harfrust::{ShapeOptions, ShapePlan, ShaperFont};
use read_fonts::{FontRef, TableProvider};

use super::outline::Outline;
use crate::assets::{Error, Location, limits};

/// Of all the outlines that are taken from one font. Those beyond it count as missing.
const MOST_CURVES: usize = 4_000_000;
/// A font's rules can multiply glyphs many times over, where no script needs more than a few.
const GLYPHS_FOR_A_BYTE: usize = 4;

/// A clone is the same font, and shares what has been worked out about it.
#[derive(Clone)]
pub(crate) struct Font(Arc<Mutex<Face>>);

struct Face {
    font: harfrust::Font,
    /// Of each outline.
    spread: DVec2,
    plans: HashMap<(Script, Direction), ShapePlan>,
    outlines: HashMap<GlyphId, Option<Arc<Outline>>>,
    curves: usize,
}

/// A stretch of a line that has one script and one direction.
pub(super) struct Run<'a> {
    /// Letters join to those beyond the stretch too.
    pub line: &'a str,
    pub bytes: Range<usize>,
    pub script: Script,
    pub direction: Direction,
}

/// Lengths are in ems, with y up.
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(super) struct Shaped {
    /// `None` if the font cannot draw it.
    pub outline: Option<Arc<Outline>>,
    pub offset: DVec2,
    pub advance: f64,
}

impl Font {
    /// Errors name the file. Gives the file's size too.
    pub fn read(location: &Location) -> Result<(Self, usize), Error> {
        let bytes = location.read(limits::FILE_BYTES)?;
        let size = bytes.len();
        let font = Self::parse(bytes.into());
        Ok((font.map_err(|why| Error::new(format!("cannot read {location}: {why}")))?, size))
    }

    /// Of a collection it takes the first font, and of a variable font the regular weight.
    pub(super) fn parse(bytes: Blob) -> Result<Self, &'static str> {
        match bytes.get(..4) {
            Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf") => {}
            Some(b"wOFF" | b"wOF2") => return Err("it is a WOFF web font, not a TTF or OTF"),
            _ => return Err("it is not a TTF or OTF font"),
        }
        let damaged = "the font is damaged";
        let file = FontRef::from_index(&bytes, 0).map_err(|_| damaged)?;
        let mut tables = file.table_directory().table_records().iter();
        if tables.any(|it| u64::from(it.offset()) + u64::from(it.length()) > bytes.len() as u64) {
            return Err("the font is damaged: it is cut short");
        }
        if !file.head().is_ok_and(|head| head.units_per_em() > 0) || file.hmtx().is_err() {
            return Err(damaged);
        }
        let font = harfrust::Font::new(bytes, 0).ok_or(damaged)?;
        let font = font.instance_builder().variations([("wght", 400.0)]).build();
        if font.outline_glyphs().is_empty() {
            return Err("the font has no outlines, and a sign cannot show bitmaps");
        }
        if !font.charmap().has_unicode() {
            return Err("the font has no table of Unicode characters");
        }
        let (plans, outlines) = Default::default();
        Ok(Self(Arc::new(Mutex::new(Face {
            font,
            spread: DVec2::ZERO,
            plans,
            outlines,
            curves: 0,
        }))))
    }

    /// With this many ems added to each side of each stroke, across and up.
    pub(super) fn thickened(self, spread: DVec2) -> Self {
        self.face().spread = spread;
        self
    }

    /// Whether it can draw all of a text. It may build a letter from parts, and needs no glyph for
    /// what is invisible.
    pub(super) fn has(&self, text: &str) -> bool {
        let has_glyph = |character| {
            let mut face = self.face();
            face.font.charmap().map_unicode(character).and_then(|id| face.outline(id)).is_some()
        };
        let (script, direction) = (Script::COMMON, Direction::LeftToRight);
        let run = Run { line: text, bytes: 0..text.len(), script, direction };
        text.chars().all(has_glyph) || self.shape(&run).iter().all(|it| it.outline.is_some())
    }

    /// From left to right, whatever the direction.
    pub(super) fn shape(&self, &Run { line, ref bytes, script, direction }: &Run) -> Vec<Shaped> {
        let mut buffer = Buffer::new();
        buffer.push_str(&line[bytes.clone()]);
        buffer.set_pre_context(&line[..bytes.start]);
        buffer.set_post_context(&line[bytes.end..]);
        buffer.set_script(Some(script));
        buffer.set_direction(direction);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);

        let face = &mut *self.face();
        let plan = (face.plans.entry((script, direction)))
            .or_insert_with(|| ShapePlan::new(&face.font, direction, Some(script), None, &[]));
        let options = ShapeOptions::new().plan(Some(plan));
        harfrust::shape(&ShaperFont::new(&face.font), &mut buffer, options)
            .expect("the plan was made for this script and direction");

        let em = f64::from(face.font.units_per_em());
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let shaped = glyphs.take(GLYPHS_FOR_A_BYTE * bytes.len()).map(|(glyph, place)| {
            // Thick letters need more room, but a mark takes none.
            let room = if place.x_advance == 0 { 0.0 } else { face.spread.x };
            Shaped {
                outline: (glyph.glyph_id != 0)
                    .then(|| face.outline(glyph.glyph_id.into()))
                    .flatten(),
                offset: DVec2::new(place.x_offset.into(), place.y_offset.into()) / em
                    + DVec2::X * room,
                advance: f64::from(place.x_advance) / em + room,
            }
        });
        shaped.collect()
    }

    /// What the font draws in place of a glyph that it lacks.
    #[cfg(feature = "gpu")]
    pub(super) fn stand_in(&self) -> Option<Arc<Outline>> {
        self.face().outline(GlyphId::NOTDEF)
    }

    fn face(&self) -> MutexGuard<'_, Face> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Face {
    fn outline(&mut self, id: GlyphId) -> Option<Arc<Outline>> {
        let outline = self.outlines.entry(id).or_insert_with(|| {
            let outline =
                (self.curves < MOST_CURVES).then(|| Outline::of(&self.font, id, self.spread))??;
            self.curves += outline.curves.len();
            // An emoji that exists only in colour would be drawn as a space.
            let is_lost = outline.curves.is_empty() && self.font.color_glyphs().get(id).is_some();
            (!is_lost).then(|| Arc::new(outline))
        });
        outline.clone()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} glyphs)", self.face().font.num_glyphs())
    }
}
