//! Small pictures of image files, each made when it first comes into sight.

use std::collections::HashMap;

use egui::{Align2, Color32, ColorImage, FontId, Rect, TextureHandle, TextureOptions, Ui, pos2};
use web_time::{Duration, Instant};

use crate::app::theme;
use crate::assets::disk;
use crate::assets::{Error, Filter, Image, Location};

/// In pixels.
const LONGEST_SIDE: u32 = 96;
/// A frame starts on no more pictures after this long, so that the window keeps answering.
const TIME_IN_A_FRAME: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Thumbnails {
    made: HashMap<Location, Thumbnail>,
    /// The frame that last made any, and how long it spent.
    spent: (u64, Duration),
}

struct Thumbnail {
    /// With the image's own size.
    picture: Result<(TextureHandle, [u32; 2]), Error>,
    /// Of the file that it was made from.
    stamp: Option<disk::Stamp>,
    /// It is still shown until a new one is made.
    is_stale: bool,
}

fn stamp(file: &Location) -> Option<disk::Stamp> {
    disk::stamp(file.disk_path()?)
}

impl Thumbnails {
    /// Finds those whose files have changed.
    pub fn mark_stale(&mut self) {
        for (file, thumbnail) in &mut self.made {
            thumbnail.is_stale |= thumbnail.stamp != stamp(file);
        }
    }

    /// Fits it in a square. It gives the image's size or its fault, in words.
    pub fn paint(&mut self, ui: &Ui, file: &Location, square: Rect) -> String {
        if !ui.is_rect_visible(square) {
            return String::new();
        }
        if self.made.get(file).is_none_or(|thumbnail| thumbnail.is_stale) {
            self.make(ui.ctx(), file);
        }
        // A mid grey, against which dark and pale pictures both show.
        ui.painter().rect_filled(square, 3.0, Color32::from_gray(96));
        match self.made.get(file).map(|thumbnail| &thumbnail.picture) {
            Some(Ok((texture, [width, height]))) => {
                let size = texture.resolution_vec2() * square.width()
                    / texture.resolution_vec2().max_elem();
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                let place = Rect::from_center_size(square.center(), size);
                ui.painter().image(texture.id(), place, whole, Color32::WHITE);
                format!("{width} × {height} pixels")
            }
            Some(Err(error)) => {
                let (middle, font) = (square.center(), FontId::monospace(20.0));
                ui.painter().text(middle, Align2::CENTER_CENTER, "!", font, theme::FAULT);
                theme::shortened(&error.to_string(), 3)
            }
            None => String::new(),
        }
    }

    fn make(&mut self, context: &egui::Context, file: &Location) {
        if self.spent.0 != context.cumulative_pass_nr() {
            self.spent = (context.cumulative_pass_nr(), Duration::ZERO);
        }
        if self.spent.1 > TIME_IN_A_FRAME {
            return context.request_repaint();
        }
        let (started, stamp) = (Instant::now(), stamp(file));
        let picture = Image::read_sheet(file).map(|image| {
            let is_pixel_art = Filter::of(&image) == Filter::Pixel;
            let options =
                if is_pixel_art { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
            let texture = context.load_texture(file.to_string(), shrunk(&image), options);
            (texture, [image.width(), image.height()])
        });
        self.made.insert(file.clone(), Thumbnail { picture, stamp, is_stale: false });
        self.spent.1 += started.elapsed();
    }
}

/// Each pixel is the mean of a square of the image's, weighted by their alpha.
fn shrunk(image: &Image) -> ColorImage {
    let (width, height) = (image.width(), image.height());
    let step = width.max(height).div_ceil(LONGEST_SIDE);
    let block = |index: u32, end: u32| index * step..end.min((index + 1) * step);
    let mean = |x: u32, y: u32| {
        let (mut sums, mut count) = ([0; 4], 0);
        for (x, y) in block(y, height).flat_map(|y| block(x, width).map(move |x| (x, y))) {
            let [red, green, blue, alpha] = image.pixel(x, y);
            let parts = Color32::from_rgba_unmultiplied(red, green, blue, alpha).to_array();
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += u32::from(part));
            count += 1;
        }
        let [red, green, blue, alpha] = sums.map(|sum| (sum / count) as u8);
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    };
    let [columns, rows] = [width, height].map(|side| side.div_ceil(step));
    let pixels = (0..columns * rows).map(|index| mean(index % columns, index / columns));
    ColorImage::new([columns as usize, rows as usize], pixels.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_colour_of_a_clear_pixel_does_not_bleed_into_a_thumbnail() {
        let stripes = [[255, 0, 0, 255], [0, 255, 0, 0]].concat().repeat(96);
        let small = shrunk(&Image::from_rgba(192, 1, stripes).unwrap());
        assert_eq!(small.pixels(), [Color32::from_rgba_premultiplied(127, 0, 0, 127); 96]);
    }
}
