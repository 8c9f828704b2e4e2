//! Pictures in memory.

pub(super) mod compare;
mod file;
mod jpeg;
mod png;

use super::color::Color;

/// A picture: four sRGB bytes a pixel, alpha last and not premultiplied, in rows from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Image {
    /// `None` if a side is zero or `rgba` does not hold four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Option<Self> {
        let bytes = u128::from(width) * u128::from(height) * 4;
        (bytes > 0 && bytes == rgba.len() as u128).then_some(Self { width, height, rgba })
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// All the bytes.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The pixel in column `x` and row `y`, counted from the top.
    ///
    /// # Panics
    /// If that is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside {self:?}");
        self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize]
    }

    /// A copy of a rectangle, such as one cell of a sheet. `x` and `y` count from the top left.
    ///
    /// `None` if the rectangle is empty or reaches outside the picture.
    pub fn part(&self, x: u32, y: u32, width: u32, height: u32) -> Option<Self> {
        if x.checked_add(width)? > self.width || y.checked_add(height)? > self.height {
            return None;
        }
        let rows = self.rgba.chunks(4 * self.width as usize).skip(y as usize).take(height as usize);
        let rows: Vec<_> = rows.map(|row| &row[4 * x as usize..][..4 * width as usize]).collect();
        Self::from_rgba(width, height, rows.concat())
    }

    pub(crate) fn size(&self) -> glam::UVec2 {
        glam::UVec2::new(self.width, self.height)
    }

    /// Makes the opaque pixels of one colour clear.
    pub(crate) fn clear(&mut self, color: Color) {
        let pixels = self.rgba.as_chunks_mut().0.iter_mut();
        pixels.filter(|pixel| **pixel == color.to_rgba()).for_each(|pixel| *pixel = [0; 4]);
    }
}

/// How an image is magnified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Filter {
    /// Each pixel is a square of one colour.
    Pixel,
    Smooth,
}

impl Filter {
    /// For an image that is given none. A small one is taken for pixel art.
    pub fn of(image: &Image) -> Self {
        Self::for_size(image.size())
    }

    pub fn for_size(size: glam::UVec2) -> Self {
        if size.max_element() <= 64 { Self::Pixel } else { Self::Smooth }
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}

#[cfg(test)]
mod tests;
