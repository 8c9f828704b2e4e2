//! Comparing two pictures, for tests of levels and looks.

use std::{fmt, ops::Range};

use super::Image;

type Pixel = [u8; 4];

/// The colour of a differing pixel in the difference image.
const MARK: Pixel = [255, 0, 64, 255];

/// How two pictures differ. Its `Display` form is one line that says so.
#[derive(Clone, Debug)]
pub struct Comparison {
    sizes: [(u32, u32); 2],
    tolerance: u8,
    differing: u64,
    largest: u8,
    difference: Image,
}

impl Image {
    /// Compares pixel by pixel. A pixel differs if red, green, blue or alpha is more than
    /// `tolerance` away from the other picture's. A wholly clear pixel has no colour to compare.
    ///
    /// Pictures of different sizes never match. They are laid with their top left corners
    /// together, and each pixel that only one of them has differs by 255.
    ///
    /// ```
    /// use unflat::Image;
    ///
    /// let grey = Image::from_rgba(1, 1, vec![128, 128, 128, 255]).unwrap();
    /// let warm = Image::from_rgba(1, 1, vec![130, 128, 127, 255]).unwrap();
    /// assert!(grey.compare(&warm, 2).matches());
    /// assert_eq!(grey.compare(&warm, 1).differing_pixels(), 1);
    /// ```
    pub fn compare(&self, other: &Self, tolerance: u8) -> Comparison {
        self.compare_by(other, tolerance, |_, a, b| distance(a, [b, b]))
    }

    /// As [`Image::compare`], but forgives an edge that has moved by a pixel, as edges do from one
    /// driver to another. In each channel, a pixel of either picture need only lie, within
    /// `tolerance`, between the least and the greatest of the nine round its place in the other.
    ///
    /// ```
    /// use unflat::Image;
    ///
    /// let row = |reds: [u8; 4]| Image::from_rgba(4, 1, reds.map(|it| [it, 0, 0, 255]).concat());
    /// let edge = row([0, 0, 200, 200]).unwrap();
    /// assert!(edge.compare_edges(&row([0, 90, 200, 200]).unwrap(), 0).matches());
    /// assert!(!edge.compare_edges(&row([90, 0, 200, 200]).unwrap(), 0).matches());
    /// ```
    pub fn compare_edges(&self, other: &Self, tolerance: u8) -> Comparison {
        self.compare_by(other, tolerance, |place, a, b| {
            if a == b {
                return 0;
            }
            let beyond = distance(a, other.range_round(place));
            // Beside a clear pixel, the range alone could be the stricter test.
            beyond.max(distance(b, self.range_round(place))).min(distance(a, [b, b]))
        })
    }

    /// `measure` is given a place, this picture's pixel there and the other's.
    fn compare_by(
        &self,
        other: &Self,
        tolerance: u8,
        measure: impl Fn([u32; 2], Pixel, Pixel) -> u8,
    ) -> Comparison {
        let (width, height) = (self.width.min(other.width), self.height.min(other.height));
        let area = |width, height| u64::from(width) * u64::from(height);
        let mut differing = area(self.width, self.height) + area(other.width, other.height)
            - 2 * area(width, height);
        let mut largest = if differing > 0 { 255 } else { 0 };
        let mut rgba = Vec::with_capacity(self.rgba.len());
        for (y, row) in self.rows().enumerate() {
            let other_row = other.rows().nth(y).unwrap_or_default();
            for (x, (a, b)) in row.iter().zip(other_row).enumerate() {
                let distance = measure([x as u32, y as u32], *a, *b);
                largest = largest.max(distance);
                differing += u64::from(distance > tolerance);
                rgba.extend(if distance > tolerance { MARK } else { faded(*a) });
            }
            rgba.extend(row.iter().skip(other_row.len()).flat_map(|_| MARK));
        }
        let sizes = [self, other].map(|image| (image.width, image.height));
        let difference = Self { width: self.width, height: self.height, rgba };
        Comparison { sizes, tolerance, differing, largest, difference }
    }

    /// The least and the greatest of each channel, over a pixel and its neighbours.
    fn range_round(&self, [x, y]: [u32; 2]) -> [Pixel; 2] {
        let near = |at: u32, side: u32| at.saturating_sub(1)..side.min(at + 2);
        let (mut least, mut most) = ([255; 4], [0; 4]);
        for row in near(y, self.height) {
            for pixel in near(x, self.width).map(|column| self.pixel(column, row)) {
                for i in channels(pixel[3]) {
                    (least[i], most[i]) = (least[i].min(pixel[i]), most[i].max(pixel[i]));
                }
            }
        }
        [least, most]
    }

    fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.rgba.as_chunks().0.chunks_exact(self.width as usize)
    }
}

/// How far a pixel lies outside a range, in its worst channel.
fn distance(pixel: Pixel, [least, most]: [Pixel; 2]) -> u8 {
    let outside =
        |i: usize| least[i].saturating_sub(pixel[i]).max(pixel[i].saturating_sub(most[i]));
    channels(pixel[3].min(most[3])).map(outside).fold(0, u8::max)
}

/// Those that count at this alpha: what is wholly clear has no colour.
fn channels(alpha: u8) -> Range<usize> {
    if alpha == 0 { 3..4 } else { 0..4 }
}

/// A pale grey that keeps the picture recognisable behind the marks.
fn faded([red, green, blue, _]: Pixel) -> Pixel {
    let grey = 192 + red / 16 + green / 8 + blue / 16;
    [grey, grey, grey, 255]
}

impl Comparison {
    /// Whether the sizes are the same and no pixel differs.
    pub fn matches(&self) -> bool {
        self.differing == 0
    }

    /// Whether the two pictures have the same width and height.
    pub fn same_size(&self) -> bool {
        self.sizes[0] == self.sizes[1]
    }

    /// How many pixels differ by more than the tolerance.
    pub fn differing_pixels(&self) -> u64 {
        self.differing
    }

    /// The largest difference in any channel of any pixel, within the tolerance or not.
    pub fn largest_difference(&self) -> u8 {
        self.largest
    }

    /// The first picture in pale grey, with the pixels that differ in red.
    pub fn difference_image(&self) -> &Image {
        &self.difference
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sizes: [(w1, h1), (w2, h2)], tolerance, differing, largest, .. } = *self;
        if !self.same_size() {
            return write!(f, "the sizes differ: {w1}x{h1} and {w2}x{h2}");
        }
        let all = u64::from(w1) * u64::from(h1);
        write!(f, "{differing} of {all} pixels differ by more than {tolerance}; ")?;
        write!(f, "the largest difference is {largest}")
    }
}
