//! Taking windows from cell to cell, which every search does alike.

use glam::DVec2;

use super::corners::{Corners, Vertex};
use super::cover::{Cover, Crossing, Place, Target};
use super::window::Window;
use super::work;
use crate::geometry::{NONE, along, next_side};
use crate::space::Space;

/// A space, and what has been built of its cover and corners.
pub(super) struct Terrain<'a> {
    pub space: Space<'a>,
    pub cover: &'a mut Cover,
    pub corners: &'a mut Corners,
}

impl Terrain<'_> {
    pub fn reborrow(&mut self) -> Terrain<'_> {
        Terrain { space: self.space, cover: self.cover, corners: self.corners }
    }

    #[inline]
    pub fn is_open(&mut self, side: u32) -> bool {
        !self.cover.crossings_of(self.space, side).is_empty()
    }

    /// The apex that faces a side across its cell.
    #[inline]
    pub fn facing(&mut self, side: u32) -> Vertex {
        self.corners.facing(self.cover, self.space, side)
    }

    /// The corners at a side's right end and at its left.
    #[inline]
    pub fn corners_of(&mut self, side: u32) -> [u32; 2] {
        let next = next_side(side);
        [self.facing(next).corner, self.facing(next_side(next)).corner]
    }

    /// The corners of a place's cell, each with its distance.
    pub fn round(&mut self, place: Place) -> [(u32, f64); 3] {
        let sides = [0, 1, 2].map(|side| 3 * place.cell + side);
        sides.map(|side| (self.facing(side).corner, self.cover.apex(side).distance(place.at)))
    }
}

/// What a search does with all that its windows come to. Vectors are in the window's latest cell.
pub(super) trait Sweep<'a> {
    /// What goes along with a window.
    type Load: Copy;

    fn terrain(&mut self) -> &mut Terrain<'a>;

    fn goal(&self) -> Option<Target>;

    /// A window has just come through a crossing.
    fn enter(&mut self, load: Self::Load, crossing: u32, window: &Window) -> Self::Load;

    /// `back` is the way from the corner to the window's root.
    fn see_corner(&mut self, load: Self::Load, vertex: Vertex, back: DVec2);

    /// `by` is the way from the window's root to the goal.
    fn see_goal(&mut self, load: Self::Load, by: DVec2);

    /// A window has come to a side, which it may cross later. `beside` is the hand, right or left,
    /// on which it passed the cell's apex, unless it began in the cell.
    fn offer(&mut self, load: Self::Load, window: Window, beside: Option<usize>);

    /// Begins windows in every direction.
    fn open_round(&mut self, load: Self::Load, place: Place) {
        for side in 3 * place.cell..3 * place.cell + 3 {
            let window = Window::whole(self.terrain().cover, side, place.at);
            self.open(load, window);
        }
    }

    /// Begins a window whose root is in its cell.
    fn open(&mut self, load: Self::Load, window: Window) {
        if let Some(goal) = self.goal_in(window.side / 3) {
            self.see_goal(load, goal - window.root);
        }
        let next = next_side(window.side);
        for side in [next, next_side(next)] {
            self.see_apex(load, side, window.root);
            if self.terrain().cover.has_one_way {
                self.see_along(load, side, window.root);
            }
        }
        self.offer(load, window, None);
    }

    /// Takes a window through its side and across the cells beyond.
    #[inline]
    fn cross(&mut self, load: Self::Load, window: Window) {
        let Terrain { space, cover, .. } = self.terrain();
        cover.work.add(work::WINDOW);
        for number in cover.crossings_of(*space, window.side) {
            let crossing = self.terrain().cover.crossings[number as usize];
            if crossing.span != [0.0, 1.0] {
                let noise = self.terrain().cover.noise;
                self.see_midway(load, &crossing, window.root, |at| window.holds(at, noise));
            }
            let cover = &*self.terrain().cover;
            let Some(window) = window.through(cover, &crossing) else { continue };
            let (noise, apex) = (cover.noise, cover.apex(window.side));
            let load = self.enter(load, number, &window);
            if let Some(goal) = self.goal_in(window.side / 3).filter(|&at| window.holds(at, noise))
            {
                self.see_goal(load, goal - window.root);
            }
            if window.holds(apex, noise) {
                self.see_apex(load, window.side, window.root);
            }
            let [right, left] = window.split(apex);
            if let Some(part) = right {
                self.offer(load, part, Some(1));
            }
            if let Some(part) = left {
                self.offer(load, part, Some(0));
            }
        }
    }

    #[inline]
    fn goal_in(&mut self, cell: u32) -> Option<DVec2> {
        let goal = self.goal()?;
        self.terrain().cover.find(cell, &goal)
    }

    #[inline]
    fn see_apex(&mut self, load: Self::Load, side: u32, root: DVec2) {
        let (vertex, apex) = (self.terrain().facing(side), self.terrain().cover.apex(side));
        if vertex.corner != NONE {
            self.see_corner(load, vertex, root - apex);
        }
    }

    /// From a root on a one-way side, no window meets that side, and its far side is another place.
    #[cold]
    fn see_along(&mut self, load: Self::Load, side: u32, root: DVec2) {
        let Terrain { space, cover, .. } = self.terrain();
        for number in cover.crossings_of(*space, side) {
            let crossing = self.terrain().cover.crossings[number as usize];
            self.see_midway(load, &crossing, root, |_| !crossing.is_two_way);
        }
    }

    /// Sees the corners at the ends of a crossing that is only a part of its side.
    #[cold]
    fn see_midway(
        &mut self,
        load: Self::Load,
        crossing: &Crossing,
        root: DVec2,
        is_seen: impl Fn(DVec2) -> bool,
    ) {
        for place in crossing.span.into_iter().filter(|&place| place != 0.0 && place != 1.0) {
            let Terrain { space, cover, corners } = self.terrain();
            let at = along(cover.ends(crossing.from), place);
            if is_seen(at) {
                let vertex = corners.midway(cover, *space, crossing.from, place, root - at);
                if vertex.corner != NONE {
                    self.see_corner(load, vertex, root - at);
                }
            }
        }
    }
}
