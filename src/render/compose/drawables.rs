//! Where drawables and the player's body lie, room by room.

use std::f64::consts::{E, PI, SQRT_2};
use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2};

use super::figure::{Figure, Material, WHOLE_IMAGE};
use crate::assets::Filter;
use crate::geometry::{Bounds, HalfPlane};
use crate::scene::{Drawable, Form, Place, Scene};
use crate::space::sight::{Query, Sight, Tiling, View};

/// Drawables lie over all of a room's own figures.
const FIRST_RUN: u32 = 1 << 31;
/// A wedge is left out if it is thinner than this share of its drawable.
const THINNEST: f64 = 1e-7;
/// The wedges that unfolding one drawable may take, and that all of a scene's may. The nearest are kept.
const DRAWABLE_BUDGET: usize = 20_000;
const SCENE_BUDGET: usize = 2_000_000;

/// The part of a drawable that lies in one room along one route.
pub(super) struct Share {
    room: usize,
    figure: usize,
    /// From the drawable's own coordinates.
    pub to_room: DAffine2,
    /// In the room.
    bounds: Bounds,
    /// The sides that it is cut to, in the drawable's coordinates; none if it is whole.
    tile: Range<usize>,
    pub fades: bool,
}

impl Share {
    /// The same for all the tiles of one copy of a drawable. It orders the copies that overlap, as
    /// in a mirror, by what a crossing does not change.
    pub fn copy(&self) -> (usize, [i64; 2]) {
        // Irrational weights keep different maps apart, and rounding keeps equal ones equal.
        let weigh = |part: DVec2| (part.dot(DVec2::new(E, SQRT_2)) * 1e6) as i64;
        let DAffine2 { matrix2, translation } = self.to_room;
        (self.figure, [matrix2 * DVec2::new(1.0, PI), translation].map(weigh))
    }
}

#[derive(Default)]
pub(super) struct Drawables {
    figures: Vec<Figure>,
    /// If the player's body is drawn: its figure, which is the last, and how that is turned in the view.
    player: Option<(usize, DMat2)>,
    /// By room, then from the bottom up.
    shares: Vec<Share>,
    /// The room of each share that fades, in order.
    fading: Vec<usize>,
    /// In view space.
    pub over_picture: Vec<Figure>,
    tiles: Vec<HalfPlane>,
    sight: Sight,
    tiling: Tiling,
}

impl Drawables {
    pub fn update(&mut self, scene: &Scene<'_>, marks: &[Drawable]) {
        self.figures.clear();
        self.shares.clear();
        self.tiles.clear();
        self.over_picture.clear();
        let count = marks.len() + scene.drawables.len();
        let budget = (SCENE_BUDGET / count.max(1)).clamp(16, DRAWABLE_BUDGET);
        for drawable in marks.iter().chain(scene.drawables) {
            self.add(scene, drawable, budget);
        }
        self.player = scene.player().map(|body| {
            let figure = self.figures.len();
            self.add(scene, &body, DRAWABLE_BUDGET);
            (figure, scene.eye.frame * body.pose.frame.inverse())
        });
        Figure::number_runs(&mut self.figures, FIRST_RUN);
        self.shares.sort_unstable_by_key(|share| (share.room, share.copy(), share.tile.start));
        self.fading.clear();
        self.fading.extend(self.shares.iter().filter(|it| it.fades).map(|share| share.room));
    }

    fn add(&mut self, scene: &Scene<'_>, drawable: &Drawable, budget: usize) {
        let (bounds, eye) = (drawable.form.bounds(), drawable.pose);
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element() * 1.125;
        if !(bounds.size().cmpgt(DVec2::ZERO).all() && reach < 1e12) || eye.world != scene.world.id
        {
            return;
        }
        let mut material = match &drawable.image {
            Some(image) => {
                let filter = drawable.filter.unwrap_or_else(|| Filter::of(image));
                Material::cutout(drawable.rgba, (image, filter), WHOLE_IMAGE, bounds)
            }
            None => Material::plain(drawable.kind, drawable.rgba),
        };
        material.item = drawable.item;
        if let Form::Disc { at, radius } = drawable.form {
            material.to_local =
                DAffine2::from_scale_angle_translation(DVec2::splat(radius), 0.0, at).inverse();
        }
        let (figure, own) = (self.figures.len(), Figure::new(drawable.form.clone(), material));
        if drawable.place == Place::OverPicture {
            return self.over_picture.push(own);
        }
        self.figures.push(own);
        let mut add_share = |view: &View, within: Bounds, tile| {
            let to_room = view.map().inverse();
            self.shares.push(Share {
                room: view.room,
                figure,
                to_room,
                bounds: within.mapped(&to_room),
                tile,
                fades: drawable.place == Place::Fading,
            });
        };
        let Place::Unfolded(purpose) = drawable.place else {
            return add_share(&View::of_eye(eye), bounds, 0..0);
        };
        let (range, doors) = (DVec2::splat(reach), scene.doors());
        self.sight.unfold(scene.world, Query { eye, range, purpose, doors, budget });
        if self.sight.views.len() == 1 && !self.sight.wedges.iter().any(|it| it.is_stopped()) {
            return add_share(&self.sight.views[0], bounds, 0..0);
        }
        self.tiling.join(&self.sight, THINNEST * reach);
        for tile in self.tiling.tiles.iter().filter(|tile| tile.bounds.meets(bounds)) {
            let (view, first) = (&self.sight.views[tile.view as usize], self.tiles.len());
            self.tiles.extend(self.tiling.sides(tile));
            add_share(view, tile.bounds.intersection(bounds), first..self.tiles.len());
        }
    }

    /// The player's body round the eye, in view space, if it is drawn as a disc.
    pub fn player_disc(&self) -> Option<&Figure> {
        self.figures.get(self.player?.0).filter(|figure| matches!(figure.form, Form::Disc { .. }))
    }

    pub fn is_player(&self, share: &Share) -> bool {
        self.player.is_some_and(|(figure, _)| figure == share.figure)
    }

    /// Whether a share that this map takes into the view is of the player itself, and not of a copy.
    pub fn is_round_eye(&self, share: &Share, to_view: DAffine2, pixel: f64) -> bool {
        self.player.is_some_and(|(figure, turn)| {
            figure == share.figure
                && to_view.matrix2.abs_diff_eq(turn, 1e-6)
                && to_view.translation.length() < 1e-3 * pixel
        })
    }

    pub fn fading_in(&self, room: usize) -> usize {
        self.fading.partition_point(|&it| it <= room) - self.fading.partition_point(|&it| it < room)
    }

    /// Each share in a part of a room with its drawable and its tile, from the bottom up.
    pub fn in_room(
        &self,
        room: usize,
        part: Bounds,
    ) -> impl DoubleEndedIterator<Item = (&Share, &Figure, &[HalfPlane])> {
        let [from, to] = [room, room + 1].map(|it| self.shares.partition_point(|s| s.room < it));
        let shares = self.shares[from..to].iter().filter(move |share| share.bounds.meets(part));
        shares.map(|share| (share, &self.figures[share.figure], &self.tiles[share.tile.clone()]))
    }
}
