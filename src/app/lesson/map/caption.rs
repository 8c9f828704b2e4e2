//! The words under the map.

use glam::DVec2;

use super::page::{Page, text_width};
use crate::assets::Color;
use crate::geometry::Bounds;

const SIZE: f64 = 15.0;
const LINE: f64 = 19.0;
/// Round the words, and round the map.
const BORDER: f64 = 6.0;
/// The most of the page's height that the words may take.
const MOST_SHARE: f64 = 0.25;
/// The length of a sample of a line, and the gap after it.
const SAMPLE: [f64; 2] = [36.0, 8.0];

pub(super) struct Caption {
    page: DVec2,
    /// The width that a line may have.
    room: f64,
    /// Each with whether it begins with a sample of a line.
    lines: Vec<(String, bool)>,
    /// What the lines were made of, each with whether it is a key.
    sentences: Vec<(String, bool)>,
    most_lines: usize,
}

impl Caption {
    pub fn new(page: DVec2) -> Self {
        let (lines, sentences) = Default::default();
        let most_lines = (page.y * MOST_SHARE / LINE) as usize;
        Self { page, room: page.x - 4.0 * BORDER, lines, sentences, most_lines }
    }

    /// Adds a sentence if all of it fits, and says whether it did.
    pub fn add(&mut self, sentence: &str) -> bool {
        match self.lines.last_mut() {
            Some((last, false)) if width(&format!("{last} {sentence}")) <= self.room => {
                *last += &format!(" {sentence}");
                self.sentences.push((sentence.to_owned(), false));
                true
            }
            _ => self.add_lines(sentence, false),
        }
    }

    /// The same for one that begins a line with a sample. Gives that line's number.
    pub fn add_key(&mut self, sentence: &str) -> Option<usize> {
        let line = self.lines.len();
        self.add_lines(sentence, true).then_some(line)
    }

    /// The map has taken the rest of the page, so there can be no more lines than there are now.
    pub fn stop_growing(&mut self) {
        self.most_lines = self.lines.len();
    }

    /// Takes a sentence out, and may put a shorter one in its place. Keys before it keep their lines.
    pub fn replace(&mut self, old: &str, new: Option<&str>) {
        self.lines.clear();
        for (sentence, is_key) in std::mem::take(&mut self.sentences) {
            match if sentence == old { new } else { Some(&*sentence) } {
                Some(key) if is_key => self.add_lines(key, true),
                Some(sentence) => self.add(sentence),
                None => false,
            };
        }
    }

    /// The ends of the sample in a line.
    pub fn sample(&self, line: usize) -> [DVec2; 2] {
        let right = self.middle(line) - DVec2::X * (width(&self.lines[line].0) / 2.0 + SAMPLE[1]);
        [right - DVec2::X * SAMPLE[0], right]
    }

    /// What is left of the page.
    pub fn area_above(&self) -> Bounds {
        let Bounds { min, max } = Bounds::of([-self.page / 2.0, self.page / 2.0]).grown(-BORDER);
        Bounds { min: min + DVec2::Y * LINE * self.lines.len() as f64, max }
    }

    /// With the colours of a key and of a sentence.
    pub fn draw(&self, page: &mut Page, [of_key, of_sentence]: [Color; 2]) {
        for (number, (line, is_key)) in self.lines.iter().enumerate() {
            page.text(line, self.middle(number), SIZE, if *is_key { of_key } else { of_sentence });
        }
    }

    fn middle(&self, line: usize) -> DVec2 {
        let aside = if self.lines[line].1 { (SAMPLE[0] + SAMPLE[1]) / 2.0 } else { 0.0 };
        DVec2::new(aside, self.area_above().min.y - LINE * (line as f64 + 0.5))
    }

    fn add_lines(&mut self, sentence: &str, is_key: bool) -> bool {
        let room = self.room - if is_key { SAMPLE[0] + SAMPLE[1] } else { 0.0 };
        let mut lines = Vec::<(String, bool)>::new();
        for word in sentence.split(' ') {
            match lines.last_mut() {
                Some((last, _)) if width(&format!("{last} {word}")) <= room => {
                    *last += &format!(" {word}");
                }
                _ => lines.push((word.to_owned(), is_key && lines.is_empty())),
            }
        }
        let fits = self.lines.len() + lines.len() <= self.most_lines;
        if fits {
            self.lines.extend(lines);
            self.sentences.push((sentence.to_owned(), is_key));
        }
        fits
    }
}

fn width(line: &str) -> f64 {
    text_width(line, &[]) * SIZE
}
