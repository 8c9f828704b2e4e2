//! A page as SVG.

use glam::DVec2;

use super::page::{Mark, Page, text_width};
use crate::assets::markup::as_on_sign;
use crate::level::Sign;

/// The first is the one that the text was measured in, and the others are about as wide.
const FONTS: &str =
    "Ubuntu, Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans Condensed', sans-serif";
/// A font's size, and how far a baseline lies below the middle of its line, in lines.
const EM: f64 = 0.89;
const BASELINE: f64 = 0.315;
/// A text of fewer letters would be misshapen by being held to its measured width.
const FEWEST_TO_FIT: usize = 4;

pub(super) fn svg(page: &Page, [width, height]: [u32; 2], title: Option<&str>) -> String {
    let [left, top, across, down] =
        [-page.size.x / 2.0, -page.size.y / 2.0, page.size.x, page.size.y].map(short);
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{left} {top} {across} {down}" font-family="{FONTS}" text-anchor="middle" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">"#
        ),
    ];
    lines.extend(title.map(|title| format!("<title>{}</title>", as_on_sign(title))));
    lines.push(format!(
        r#"<rect x="{left}" y="{top}" width="{across}" height="{down}" fill="{}"/>"#,
        page.paper
    ));
    lines.extend(page.marks.iter().map(element));
    lines.join("\n") + "\n</svg>\n"
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Area(rings, color) => {
            let ring = |ring: &Vec<DVec2>| {
                format!("M{}Z", Vec::from_iter(ring.iter().copied().map(point)).join(" "))
            };
            format!(r#"<path d="{}" fill="{color}"/>"#, String::from_iter(rings.iter().map(ring)))
        }
        Mark::Lines(lines, width, color) => {
            let (mut path, mut pen) = (String::new(), String::new());
            for [from, to] in lines.iter().map(|line| line.map(point)) {
                if from != pen {
                    path += &format!("M{from}");
                }
                path += &format!("L{to}");
                pen = to;
            }
            let width = short(*width);
            format!(r#"<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>"#)
        }
        Mark::Pill(place, color) => {
            let size = place.size();
            let [x, y, width, height, radius] =
                [place.min.x, -place.max.y, size.x, size.y, size.y / 2.0].map(short);
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{color}"/>"#
            )
        }
        Mark::Text(sign) => text(sign),
    }
}

/// Each line is held to the width that was kept clear for it, whatever font a viewer finds.
fn text(Sign { text, font, at, size, angle, color, .. }: &Sign) -> String {
    let turn = if *angle == 0.0 { String::new() } else { format!(" rotate({})", short(-angle)) };
    let top = (1.0 - text.lines().count() as f64) / 2.0;
    let line = |(row, line): (usize, &str)| {
        let fit = match line.trim().chars().count() >= FEWEST_TO_FIT {
            true => format!(
                r#" textLength="{}" lengthAdjust="spacingAndGlyphs""#,
                short(text_width(line.trim(), font) * size)
            ),
            false => String::new(),
        };
        format!(
            r#"<text transform="translate({}){turn}" y="{}" font-size="{}" fill="{color}"{fit}>{}</text>"#,
            point(*at),
            short((top + row as f64 + BASELINE) * size),
            short(size * EM),
            as_on_sign(line.trim()),
        )
    };
    text.lines().enumerate().map(line).collect()
}

fn point(at: DVec2) -> String {
    format!("{},{}", short(at.x), short(-at.y))
}

/// Adding zero turns -0.0 into 0.0.
fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}
