//! Comparing two pictures, for tests of levels and looks.

use std::fmt;

use super::Image;

/// The colour of a differing pixel in the difference image.
const MARK: [u8; 4] = [255, 0, 64, 255];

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
        let (width, height) = (self.width.min(other.width), self.height.min(other.height));
        let area = |width, height| u64::from(width) * u64::from(height);
        let mut differing = area(self.width, self.height) + area(other.width, other.height)
            - 2 * area(width, height);
        let mut largest = if differing > 0 { 255 } else { 0 };
        let mut rgba = Vec::with_capacity(self.rgba.len());
        for (y, row) in self.rows().enumerate() {
            let other_row = other.rows().nth(y).unwrap_or_default();
            for (a, b) in row.iter().zip(other_row) {
                let channels = if a[3].min(b[3]) == 0 { 3..4 } else { 0..4 };
                let distance = channels.fold(0, |most, i| a[i].abs_diff(b[i]).max(most));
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

    fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.rgba.as_chunks().0.chunks_exact(self.width as usize)
    }
}

/// A pale grey that keeps the picture recognisable behind the marks.
fn faded([red, green, blue, _]: [u8; 4]) -> [u8; 4] {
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
