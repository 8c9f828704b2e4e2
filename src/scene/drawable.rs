//! Things that a program adds to the picture, frame by frame.

use std::sync::Arc;

use glam::DVec2;

use crate::assets::{Color, Error, Filter, Image, limits};
use crate::geometry::{Allowance, Bounds, Fill};
use crate::world::{Item, Pose, Purpose};

/// What a surface is, or what casts a shadow. Looks know these numbers by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) enum Kind {
    Floor = 0,
    Shape = 1,
    Solid = 2,
    /// A sprite, a sign, or a body's image.
    Picture = 3,
    Player = 4,
    /// A pick-up, or a program's own disc.
    Disc = 5,
    /// A line or sign laid over the world, which takes no light.
    Mark = 6,
    Wall = 7,
    Door = 8,
    Curtain = 9,
    /// The end of the picture, at the scale limit or the horizon.
    Void = 10,
    /// The near side of a solid.
    Side = 11,
    /// Or an actor.
    Ball = 12,
}

/// An outline in its owner's own coordinates.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Disc {
        at: DVec2,
        radius: f64,
    },
    /// A convex polygon.
    Quad([DVec2; 4]),
    Fill(Arc<Fill>),
}

impl Form {
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Disc { at, radius } => Bounds { min: at - radius, max: at + radius },
            Self::Quad(corners) if corners.iter().all(|corner| corner.is_finite()) => {
                Bounds::of(corners)
            }
            Self::Quad(_) => Bounds::EMPTY,
            Self::Fill(ref fill) => fill.bounds,
        }
    }

    /// A line with square-cut ends.
    pub fn strip([from, to]: [DVec2; 2], width: f64) -> Self {
        let side = (to - from).perp().normalize_or_zero() * width / 2.0;
        Self::Quad([from - side, to - side, to + side, from + side])
    }
}

/// A shape or picture at a pose. It shows wherever its place is seen, through portals too, and the
/// part of it that reaches through a portal lies in the far room.
///
/// Its sizes and points are in the view units of its pose, measured from the pose's centre. As with
/// the player's body, a part that a wall cuts off from the centre is not drawn, and neither is a
/// drawable whose numbers are not finite or whose pose is of another world.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub struct Drawable {
    pub(crate) pose: Pose,
    pub(crate) form: Form,
    pub(crate) rgba: [u8; 4],
    pub(crate) image: Option<Arc<Image>>,
    /// Left out, it follows from the image's size.
    pub(crate) filter: Option<Filter>,
    pub(crate) kind: Kind,
    pub(crate) item: Item,
    pub(crate) place: Place,
}

/// Where a drawable shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) enum Place {
    /// Unfolded from its pose, so that it reaches through portals, up to what stops this purpose.
    Unfolded(Purpose),
    /// In its pose's room, like a shape.
    Lying,
    /// The same, but its far copies fade out if a picture would have too many.
    Fading,
    /// Once, round the eye, over all else.
    OverPicture,
}

impl Drawable {
    /// A filled circle.
    pub fn disc(pose: Pose, radius: f64, color: Color) -> Self {
        Self { kind: Kind::Disc, ..Self::new(pose, Form::Disc { at: DVec2::ZERO, radius }, color) }
    }

    /// A straight line with square-cut ends.
    pub fn line(pose: Pose, from: DVec2, to: DVec2, width: f64, color: Color) -> Self {
        Self::new(pose, Form::strip([from, to], width), color)
    }

    /// A polygon, filled by the even-odd rule. Making one takes some work, so keep it and call
    /// [`Drawable::set_pose`].
    ///
    /// # Errors
    /// With fewer than three points, a coordinate beyond ±10⁶, or over a million segments.
    pub fn polygon(pose: Pose, points: &[DVec2], color: Color) -> Result<Self, Error> {
        if points.len() < 3 || !points.iter().copied().all(limits::holds) {
            return Err(Error::new("a polygon needs three points or more, each within ±1000000"));
        }
        let mut allowance =
            Allowance { pieces: limits::SEGMENTS, comparisons: 100 * limits::SEGMENTS };
        let fill = Fill::new(points, &[], &mut allowance)
            .map_err(|_| Error::new("this polygon is over the limit of 1000000 segments"))?;
        Ok(Self::new(pose, Form::Fill(Arc::new(fill)), color))
    }

    /// A picture of the given width and height, centred on the pose. Use the same `Arc` from frame
    /// to frame, so that it is uploaded once.
    pub fn sprite(pose: Pose, image: Arc<Image>, size: DVec2) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        let form = Form::Quad(corners.map(|corner| DVec2::from(corner) * size));
        Self { image: Some(image), kind: Kind::Picture, ..Self::new(pose, form, Color::WHITE) }
    }

    /// The same, from invisible at 0 to opaque at 1.
    #[must_use]
    pub fn with_opacity(mut self, opacity: f64) -> Self {
        self.rgba[3] = (opacity * 255.0).round() as u8;
        self
    }

    /// Moves it.
    pub fn set_pose(&mut self, pose: Pose) {
        self.pose = pose;
    }

    pub(crate) fn new(pose: Pose, form: Form, color: Color) -> Self {
        let (rgba, (image, filter, item)) = (color.to_rgba(), Default::default());
        let (kind, place) = (Kind::Shape, Place::Unfolded(Purpose::Extent));
        Self { pose, form, rgba, image, filter, kind, item, place }
    }

    /// Makes it lie in its pose's room like a shape, and not reach through portals.
    #[cfg(feature = "gpu")]
    pub(crate) fn lying(self) -> Self {
        Self { place: Place::Lying, ..self }
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn with_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }
}
