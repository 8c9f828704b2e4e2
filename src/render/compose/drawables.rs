//! Where drawables and the player's body lie, room by room.

use std::f64::consts::{E, PI, SQRT_2};
use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::scenery::{Figure, Material, WHOLE_IMAGE, place_of};
use crate::assets::Image;
use crate::geometry::{Bounds, area};
use crate::scene::{Drawable, Form, Kind, Scene};
use crate::space::sight::{Query, Sight, Tiler, View};
use crate::world::Purpose;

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
    pub bounds: Bounds,
    /// The convex polygon, in the drawable's coordinates, that it is cut to; empty if it is whole.
    tile: Range<usize>,
}

impl Share {
    /// Orders the parts of a drawable that overlap, as in a mirror, by what a crossing does not change.
    fn rank(&self) -> [i64; 2] {
        // Irrational weights keep different maps apart, and rounding keeps equal ones equal.
        let weigh = |part: DVec2| (part.dot(DVec2::new(E, SQRT_2)) * 1e6) as i64;
        [self.to_room.matrix2 * DVec2::new(1.0, PI), self.to_room.translation].map(weigh)
    }
}

#[derive(Default)]
pub(super) struct Drawables {
    figures: Vec<Figure>,
    /// By room, then from the bottom up.
    shares: Vec<Share>,
    tiles: Vec<DVec2>,
    sight: Sight,
    tiler: Tiler,
}

impl Drawables {
    /// Adds the images of sprites to `images`.
    pub fn update(&mut self, scene: &Scene<'_>, marks: &[Drawable], images: &mut Vec<Arc<Image>>) {
        self.figures.clear();
        self.shares.clear();
        self.tiles.clear();
        let player = &scene.world.player;
        let body = Drawable::disc(scene.eye, player.radius, player.color).with_kind(Kind::Player);
        let count = marks.len() + scene.drawables.len();
        let budget = (SCENE_BUDGET / count.max(1)).clamp(16, DRAWABLE_BUDGET);
        for drawable in marks.iter().chain(scene.drawables) {
            self.add(scene, drawable, budget, images);
        }
        if scene.show_player {
            self.add(scene, &body, DRAWABLE_BUDGET, images);
        }
        self.shares.sort_unstable_by_key(|share| {
            (share.room, share.figure, share.rank(), share.tile.start)
        });
    }

    fn add(
        &mut self,
        scene: &Scene<'_>,
        drawable: &Drawable,
        budget: usize,
        images: &mut Vec<Arc<Image>>,
    ) {
        let (bounds, eye) = (drawable.form.bounds(), drawable.pose);
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element() * 1.125;
        if !(bounds.size().cmpgt(DVec2::ZERO).all() && reach < 1e12) || eye.world != scene.world.id
        {
            return;
        }
        let mut material = match &drawable.image {
            Some(image) => {
                Material::cutout(drawable.rgba, place_of(image, images), WHOLE_IMAGE, bounds)
            }
            None => Material::plain(drawable.kind, drawable.rgba),
        };
        if let Form::Disc { at, radius } = drawable.form {
            material.to_local =
                DAffine2::from_scale_angle_translation(DVec2::splat(radius), 0.0, at).inverse();
        }
        let figure = self.figures.len();
        self.figures.push(Figure { form: drawable.form.clone(), material });
        let mut add_share = |view: &View, within: Bounds, tile| {
            let to_room = view.map().inverse();
            self.shares.push(Share {
                room: view.room,
                figure,
                to_room,
                bounds: within.mapped(&to_room),
                tile,
            });
        };
        if !drawable.unfolds {
            return add_share(&View::of_eye(eye), bounds, 0..0);
        }
        let (range, doors) = (DVec2::splat(reach), scene.doors());
        self.sight
            .unfold(scene.world, Query { eye, range, purpose: Purpose::Extent, doors, budget });
        self.tiler.tile(&self.sight, |_, view, tile| {
            let first = self.tiles.len();
            if area(tile) < 4.0 * reach * reach * (1.0 - 1e-12) {
                self.tiles.extend(tile);
            }
            let within = Bounds::of(tile.iter().copied()).intersection(bounds);
            if !within.is_empty() {
                add_share(view, within, first..self.tiles.len());
            }
        });
    }

    /// The player's body round the eye, in view space, if it is drawn.
    pub fn body(&self) -> Option<&Figure> {
        self.figures.last().filter(|figure| figure.material.kind == Kind::Player)
    }

    /// Each share of a room with its drawable and its tile, from the bottom up.
    pub fn in_room(&self, room: usize) -> impl Iterator<Item = (&Share, &Figure, &[DVec2])> {
        let from = self.shares.partition_point(|share| share.room < room);
        let shares = self.shares[from..].iter().take_while(move |share| share.room == room);
        shares.map(|share| (share, &self.figures[share.figure], &self.tiles[share.tile.clone()]))
    }
}
