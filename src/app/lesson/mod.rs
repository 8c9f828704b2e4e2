//! Tools for a geometry lesson: a trail, a beam, a ruler, a triangle, a readout and a map.

mod beam;
mod beam_tool;
mod heading;
mod holonomy;
mod line;
mod map;
mod patch;
mod pointer;
mod ruler;
mod snap;
#[cfg(test)]
mod tests;
mod trail;
mod triangle;

use std::cell::OnceCell;

use crate::assets::Color;
use crate::scene::{Drawable, Scene};
use crate::space::PathFinder;
use crate::world::{ConePoint, Leg, Pose, Reach, Stop, Trip};
pub(crate) use beam::{Beam, BeamEnd, TYPED_LENGTH, written_length};
use beam_tool::BEAM_COLOR;
pub(crate) use beam_tool::BeamTool;
use glam::{DMat2, DVec2};
pub(crate) use heading::Heading;
pub(crate) use holonomy::Holonomy;
use line::{add_line, dot, line_of_sight};
pub(crate) use map::{Figure, Map, Route};
pub(crate) use pointer::place_at;
pub(crate) use ruler::Ruler;
pub(crate) use snap::Snap;
use trail::{TRAIL_COLOR, Trail};
pub(crate) use triangle::{BadCorner, CORNER_COLORS, Triangle};

const RULER_COLOR: Color = Color::rgb(0x40, 0xf0, 0xd0);

/// In heights of the picture.
const LINE_WIDTH: f64 = 0.005;

pub(crate) struct Lesson {
    pub shows_trail: bool,
    pub shows_beam: bool,
    pub shows_ruler: bool,
    pub beam_tool: BeamTool,
    pub ruler: Option<Ruler>,
    /// How far from the pointer the ruler snaps, in view units.
    pub snap_reach: f64,
    /// For the ruler and for walks, which both gain from what it learns.
    pub finder: PathFinder,
    pub triangle: Triangle,
    /// What the readout is measured from.
    pub start_frame: DMat2,
    /// Laid all the time, so that it can be turned on to see how one got here.
    trail: Trail,
    /// The sum of all moves: where the player would be if the world were flat.
    unrolled: DVec2,
    /// Found when a tool first needs them.
    cones: OnceCell<Vec<ConePoint>>,
}

impl Lesson {
    pub fn new(start: Pose) -> Self {
        Self {
            shows_trail: false,
            shows_beam: false,
            shows_ruler: false,
            beam_tool: BeamTool::default(),
            ruler: None,
            snap_reach: 0.0,
            finder: PathFinder::new(),
            triangle: Triangle::default(),
            start_frame: start.frame,
            trail: Trail::default(),
            unrolled: DVec2::ZERO,
            cones: OnceCell::new(),
        }
    }

    /// Takes in the player's path in one step.
    pub fn follow(&mut self, legs: &[Leg]) {
        for &leg in legs {
            self.unrolled += leg.by();
            self.trail.add(leg);
        }
    }

    pub fn clear(&mut self) {
        (self.trail, self.triangle) = Default::default();
    }

    /// Poses and legs mean nothing to another world.
    pub fn forget_world(&mut self) {
        self.trail = Trail::default();
        self.forget_portals();
    }

    /// Only the trail is still true once portals have changed.
    pub fn forget_portals(&mut self) {
        self.beam_tool.put_out();
        (self.triangle, self.ruler, self.cones) = Default::default();
    }

    /// Brings up to date what depends on the eye and the pointer, which may be on a panel.
    pub fn update(&mut self, scene: &Scene<'_>, is_pointing: bool) {
        let (last, finder) = (self.ruler.take(), &mut self.finder);
        let reach = self.snap_reach;
        self.ruler =
            self.shows_ruler.then(|| Ruler::after(last, scene, is_pointing, reach, finder));
        match self.shows_beam {
            true => self.beam_tool.shine(scene, cones(&self.cones, scene)),
            false => self.beam_tool.put_out(),
        }
    }

    /// Puts a corner of the triangle at a point of the view. A fourth begins a new triangle.
    pub fn put_corner(&mut self, scene: &Scene<'_>, at: DVec2) -> Result<(), BadCorner> {
        match line_of_sight(scene, scene.eye, at) {
            (Trip { stop: Stop::Arrived, pose, .. }, _) => {
                self.triangle.add(scene, cones(&self.cones, scene), pose, self.unrolled + at)
            }
            _ => Err(BadCorner::OutOfSight),
        }
    }

    pub fn holonomy(&self, now: Pose) -> Holonomy {
        Holonomy::of(now.frame * self.start_frame.inverse())
    }

    /// Nothing while the trail is hidden.
    fn trail(&self) -> impl Iterator<Item = &Leg> + Clone {
        self.trail.legs().filter(|_| self.shows_trail)
    }

    /// The lines that lie on the floor at full strength, each with its colour.
    fn floor_lines(&self) -> [(Vec<Leg>, Color); 3] {
        [
            (self.trail().copied().collect(), TRAIL_COLOR),
            (self.triangle.legs().copied().collect(), Color::WHITE),
            (self.ruler.iter().flat_map(|ruler| &ruler.legs).copied().collect(), RULER_COLOR),
        ]
    }

    /// Every leg of every tool, from the bottom up.
    pub fn lines(&self) -> impl Iterator<Item = (Leg, Color)> {
        let beam = self.beam_tool.beam().map(|beam| (beam.legs.clone(), BEAM_COLOR));
        let lines = beam.into_iter().chain(self.floor_lines());
        lines.flat_map(|(legs, color)| legs.into_iter().map(move |leg| (leg, color)))
    }

    /// Adds all that the tools draw in the world.
    pub fn add_marks(&self, scene: &Scene<'_>, marks: &mut Vec<Drawable>) {
        let width = scene.view * LINE_WIDTH;
        self.beam_tool.add_marks(scene, width, marks);
        // Far out, lines that kept their width on the screen would cover the floors.
        let width = width.min(2.0 * scene.world.style.view * LINE_WIDTH);
        marks.extend(self.triangle.corner_marks(width));
        for (legs, color) in self.floor_lines() {
            add_line(scene, &legs, width, color, marks);
        }
        marks.extend(self.triangle.corner_dots(width));
        if let Some(&Ruler { goal: Some(goal), snap, .. }) = self.ruler.as_ref() {
            // An end that has snapped wears a white ring.
            marks.extend(snap.into_iter().flat_map(|_| dot(goal, 1.3 * width, Color::WHITE)));
            marks.extend(dot(goal, 0.7 * width, RULER_COLOR));
        }
    }
}

fn cones<'a>(cell: &'a OnceCell<Vec<ConePoint>>, scene: &Scene<'_>) -> &'a [ConePoint] {
    cell.get_or_init(|| Reach::new(scene.world).cone_points())
}
