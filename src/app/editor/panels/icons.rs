//! A small drawing for each tool.

use egui::{Color32, Painter, Rect, Shape, Stroke, vec2};

/// In a square of 16, with y down.
enum Part {
    Line(&'static [[i8; 2]]),
    Loop(&'static [[i8; 2]]),
    Ring([i8; 2], f32),
    Dot([i8; 2], f32),
}

fn parts(tool: &str) -> &'static [Part] {
    use Part::{Dot, Line, Loop, Ring};
    const FRAME: Part = Loop(&[[1, 2], [15, 2], [15, 14], [1, 14]]);
    match tool {
        "Select" => &[Loop(&[[3, 1], [13, 9], [8, 10], [4, 14]])],
        "Start" => &[Ring([8, 8], 6.5), Dot([8, 8], 2.5)],
        "Wall" => {
            &[Line(&[[2, 14], [2, 4], [9, 4], [14, 11]]), Dot([2, 14], 2.0), Dot([14, 11], 2.0)]
        }
        "Box" => &[FRAME],
        "Shape" => &[Loop(&[[8, 1], [15, 7], [12, 14], [3, 14], [1, 6]])],
        "Circle" => &[Ring([8, 8], 6.5)],
        "Portal" => &[
            Dot([2, 8], 2.5),
            Dot([14, 8], 2.5),
            Line(&[[6, 8], [10, 8]]),
            Line(&[[2, 2], [2, 14]]),
            Line(&[[14, 2], [14, 14]]),
        ],
        "Link" => &[
            Line(&[[1, 2], [1, 14]]),
            Line(&[[15, 2], [15, 14]]),
            Line(&[[4, 8], [12, 8]]),
            Line(&[[8, 4], [12, 8], [8, 12]]),
        ],
        "Light" => &[
            Dot([8, 8], 3.0),
            Line(&[[8, 0], [8, 3]]),
            Line(&[[8, 13], [8, 16]]),
            Line(&[[0, 8], [3, 8]]),
            Line(&[[13, 8], [16, 8]]),
        ],
        "Sign" => &[Line(&[[2, 14], [8, 2], [14, 14]]), Line(&[[4, 10], [12, 10]])],
        "Sprite" => &[FRAME, Line(&[[1, 13], [6, 7], [12, 14]]), Dot([11, 6], 1.5)],
        "Ball" => &[Dot([8, 8], 6.0)],
        "Pick-up" => {
            &[Ring([4, 8], 3.0), Line(&[[7, 8], [15, 8], [15, 12]]), Line(&[[12, 8], [12, 11]])]
        }
        "Door" => &[Loop(&[[3, 1], [13, 1], [13, 15], [3, 15]]), Dot([10, 8], 1.2)],
        "Plate" => &[Line(&[[0, 13], [16, 13]]), Line(&[[3, 13], [4, 8], [12, 8], [13, 13]])],
        "Message" => &[Loop(&[[1, 2], [15, 2], [15, 11], [8, 11], [4, 15], [4, 11], [1, 11]])],
        _ => &[Line(&[[3, 15], [3, 1], [14, 5], [3, 9]])],
    }
}

pub(super) fn paint(painter: &Painter, tool: &str, square: Rect, color: Color32) {
    let place = |&[x, y]: &[i8; 2]| square.min + vec2(x.into(), y.into());
    let stroke = Stroke::new(1.4, color);
    painter.extend(parts(tool).iter().map(|part| match part {
        Part::Line(points) => Shape::line(points.iter().map(place).collect(), stroke),
        Part::Loop(points) => Shape::closed_line(points.iter().map(place).collect(), stroke),
        Part::Ring(at, radius) => Shape::circle_stroke(place(at), *radius, stroke),
        Part::Dot(at, radius) => Shape::circle_filled(place(at), *radius, color),
    }));
}
