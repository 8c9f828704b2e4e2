//! The rooms on the map: floors, shapes, walls, signs and names.

use glam::{DAffine2, DVec2};

use super::clip::Clipper;
use super::ground::Ground;
use super::landmarks::names_a_sprite;
use super::layout::Layout;
use super::net::Net;
use super::page::{Mark, Region, text_box};
use super::sheet::{MOST_LABELS, Sheet, Spot, segments};
use crate::assets::Color;
use crate::geometry::{Bounds, BoundsTree, scales};
use crate::level::{Outline, Shape, Sign};
use crate::world::{Part, World};

const LONGEST_NAME: usize = 30;
/// A sign whose lines are lower than this many points is left out.
const SMALLEST_SIGN: f64 = 0.5;
/// A smaller one cannot stand for a name.
const LEGIBLE: f64 = 7.0;
/// In finding the signs that are painted over, in corners of shapes.
const MOST_WORK: usize = 50_000_000;

pub(super) struct Rooms<'a> {
    pub world: &'a World,
    pub grounds: &'a [Ground<'a>],
    pub layout: &'a Layout,
}

impl Rooms<'_> {
    /// Says by room whether one of its signs has told its name.
    pub fn draw(&self, sheet: &mut Sheet) -> Vec<bool> {
        self.floors(sheet);
        self.walls(sheet);
        let mut work = 0;
        (0..self.grounds.len()).map(|room| self.signs(sheet, room, &mut work)).collect()
    }

    /// A lone room's name goes over it, and that of a room in a net inside it.
    pub fn name(&self, sheet: &mut Sheet, net: &Net, is_told: &[bool]) {
        let needs_name = |room: usize| self.grounds.len() <= MOST_LABELS && !is_told[room];
        for (rooms, piece) in net.pieces.iter().zip(&self.layout.pieces) {
            let mut words = Vec::new();
            words
                .extend((rooms.len() == 1 && needs_name(rooms[0])).then(|| self.name_of(rooms[0])));
            words.extend((piece.enlarged > 1.0).then(|| format!("(×{})", piece.enlarged)));
            if !words.is_empty() {
                let (label, mut spots) = (sheet.label(words.join(" "), 16.0), around(piece.bounds));
                spots.extend(if piece.enlarged > 1.0 { Vec::new() } else { self.within(rooms[0]) });
                sheet.note(&label, &spots, |_| true, sheet.palette.ink());
            }
        }
        let joined = net.pieces.iter().filter(|rooms| rooms.len() > 1).flatten();
        for &room in joined.filter(|&&room| needs_name(room)) {
            let label = sheet.label(self.name_of(room), 13.0);
            sheet.note(&label, &self.within(room), |_| true, sheet.palette.quiet());
        }
    }

    fn name_of(&self, room: usize) -> String {
        self.world.rooms[room].name.chars().take(LONGEST_NAME).collect()
    }

    /// On a room's ground, from its middle outward.
    fn within(&self, room: usize) -> Vec<Spot> {
        let ground = &self.grounds[room];
        let (middle, step) = (middle_of(ground), ground.bounds.size() / 17.0);
        let grid = (-8..=8).flat_map(|x| (-8..=8).map(move |y| DVec2::new(x.into(), y.into())));
        let mut steps = Vec::from_iter(grid.map(|steps| steps * step));
        steps.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let points = steps.into_iter().map(|step| middle + step).filter(|&at| ground.holds(at));
        let spot = |at| Spot { anchor: self.layout.place(room, at), toward: DVec2::ZERO, gap: 0.0 };
        points.map(spot).collect()
    }

    fn floors(&self, sheet: &mut Sheet) {
        let mut work = 0;
        for (room, (ground, typed)) in self.grounds.iter().zip(&*self.world.scenery).enumerate() {
            let mut fill = |mut regions: Vec<Region>, color: Color| {
                let points = regions.iter_mut().flatten().flatten();
                points.for_each(|point| *point = self.layout.place(room, *point));
                let color = sheet.palette.area(color);
                sheet.page.marks.extend(regions.into_iter().map(|it| Mark::Area(it, color)));
            };
            let mut clipper = Clipper::new(ground, &mut work);
            fill(clipper.floor(), typed.floor.color);
            let mut shapes = Vec::from_iter(typed.shapes.iter().filter(|shape| is_shown(shape)));
            shapes.sort_by_key(|shape| shape.layer);
            shapes.into_iter().for_each(|shape| fill(clipper.shape(shape), shape.paint.color));
        }
    }

    fn walls(&self, sheet: &mut Sheet) {
        let (palette, pen) = (sheet.palette, sheet.pen);
        let [mut folds, mut edges, mut solids, mut walls] = [const { Vec::new() }; 4];
        for (room, ground) in self.grounds.iter().enumerate() {
            let placed = |ends: [DVec2; 2]| ends.map(|end| self.layout.place(room, end));
            let border = if ground.is_endless { &mut edges } else { &mut folds };
            border.extend(ground.outline().map(placed));
            for (ends, segment) in ground.barriers() {
                match segment.part {
                    Part::Solid(_) => solids.push(placed(ends)),
                    Part::Wall(_) | Part::Portal(_) => walls.push(placed(ends)),
                    Part::Glass(_) | Part::Curtain(_) | Part::Door(_) => {}
                }
            }
        }
        sheet.outlines.add([&folds, &edges, &walls].into_iter().flat_map(|it| segments(it)));
        sheet.details.add(segments(&solids));
        // A solid is no darker than the floor in print.
        folds.extend(palette.pick(Vec::new(), solids));
        sheet.page.lines(folds, 0.9 * pen, palette.fold());
        sheet.page.lines(walls, 2.0 * pen, palette.ink());
    }

    fn signs(&self, sheet: &mut Sheet, room: usize, work: &mut usize) -> bool {
        let (typed, ground) = (&self.world.scenery[room], &self.grounds[room]);
        if typed.signs.is_empty() {
            return false;
        }
        let names_a_sprite = names_a_sprite(typed);
        let shapes = BoundsTree::new(typed.shapes.iter().map(|shape| shape.outline.bounds()));
        let is_seen = |sign: &&Sign| {
            if *work > MOST_WORK || names_a_sprite(sign) {
                return false;
            }
            let mut is_covered = false;
            shapes.search(Bounds::of([sign.at]), |place| {
                let shape = &typed.shapes[place];
                let may_cover = !is_covered && shape.layer > sign.layer && !shape.hidden;
                *work += if may_cover { shape.rings().map(corners).sum() } else { 1 };
                is_covered |= may_cover && shape.holds(sign.at);
            });
            !is_covered && ground.holds(sign.at)
        };
        let mut signs = Vec::from_iter(typed.signs.iter().filter(is_seen).map(|sign| Sign {
            color: sheet.palette.line(sign.color),
            ..placed(sign, self.layout.maps[room])
        }));
        signs.retain(|sign| (SMALLEST_SIGN..sheet.page.size.max_element()).contains(&sign.size));
        signs.sort_by_key(|sign| sign.layer);
        sheet.things.add(signs.iter().map(text_box));
        let name = &self.world.rooms[room].name;
        let is_told = signs.iter().any(|sign| sign.size >= LEGIBLE && says(&sign.text, name));
        sheet.page.marks.extend(signs.into_iter().map(Mark::Text));
        is_told
    }
}

/// `TOP` says `top`, and both `Face 7` and `7` say `face-7`.
fn says(text: &str, name: &str) -> bool {
    let number = name.trim_start_matches(|it: char| !it.is_ascii_digit());
    let plain = |words: &str| words.to_lowercase().replace([' ', '\n', '_'], "-");
    plain(text) == plain(name) || (!number.is_empty() && text == number)
}

/// The map has no pictures, so it shows the solids that lie hidden under them.
fn is_shown(shape: &Shape) -> bool {
    shape.solid || !shape.hidden
}

fn corners(outline: &Outline) -> usize {
    if let Outline::Polygon(points) = outline { points.len() } else { 1 }
}

/// The centre of a ground's area.
pub(super) fn middle_of(ground: &Ground<'_>) -> DVec2 {
    let origin = ground.bounds.centre();
    let (mut moment, mut area) = (DVec2::ZERO, 0.0);
    for [a, b] in ground.outline().map(|side| side.map(|end| end - origin)) {
        (moment, area) = (moment + (a + b) * a.perp_dot(b), area + a.perp_dot(b));
    }
    if area > 0.0 { origin + moment / area / 3.0 } else { origin }
}

/// A sign turns with its room, but words are not left upside down by that.
fn placed(sign: &Sign, map: DAffine2) -> Sign {
    let own = DVec2::from_angle(sign.angle.to_radians());
    let mut along = map.transform_vector2(own).normalize_or(own);
    let has_words = sign.text.chars().filter(|it| it.is_alphabetic()).count() > 1;
    if has_words && along.x < -1e-6 && own.x >= 0.0 {
        along = -along;
    }
    Sign {
        at: map.transform_point2(sign.at),
        size: sign.size * scales(map.matrix2)[1],
        angle: along.to_angle().to_degrees(),
        ..sign.clone()
    }
}

/// Over a box, or else under it.
fn around(bounds: Bounds) -> Vec<Spot> {
    let sides = [(bounds.max.y, DVec2::Y), (bounds.min.y, DVec2::NEG_Y)];
    let spots = sides.into_iter().flat_map(|(y, toward)| {
        [0.0, -0.15, 0.15, -0.3, 0.3].into_iter().flat_map(move |aside| {
            let anchor = DVec2::new(bounds.centre().x + aside * bounds.size().x, y);
            [1.0, 6.0, 12.0].map(|gap| Spot { anchor, toward, gap })
        })
    });
    spots.collect()
}
