//! What the recursion finds.

use glam::DVec2;

/// What ends a wedge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// The edge of the range.
    Range,
    /// One of the segments of the wedge's room.
    Blocked(u32),
    /// One of the world's gates, beyond which other wedges go on.
    Gate(u32),
    /// A gate that is not passed because of the scale limit.
    ScaleLimit(u32),
}

/// The part of one view that lies between two rays from the eye, from the portal that it is seen
/// through out to what ends it. It is convex, and less than a half turn wide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wedge {
    /// Directions of any length, the second anticlockwise from the first.
    pub rays: [DVec2; 2],
    /// A segment that both rays meet, where the wedge begins; both zero at the eye.
    pub near: [DVec2; 2],
    /// A segment that both rays meet, where the wedge ends. The eye is on its left.
    pub far: [DVec2; 2],
    pub end: End,
    pub view: u32,
    /// The side of the range that it points to.
    pub(super) sector: u8,
}

impl Wedge {
    pub fn near_ends(&self) -> [DVec2; 2] {
        self.rays.map(|ray| meet(ray, self.near))
    }

    pub fn far_ends(&self) -> [DVec2; 2] {
        self.rays.map(|ray| meet(ray, self.far))
    }

    /// Where it ends in a direction between its rays.
    #[cfg(feature = "gpu")]
    pub fn far_along(&self, direction: DVec2) -> DVec2 {
        meet(direction, self.far)
    }

    /// Where it begins in such a direction.
    #[cfg(feature = "gpu")]
    pub fn near_along(&self, direction: DVec2) -> DVec2 {
        meet(direction, self.near)
    }

    /// Anticlockwise: out along the first ray and back along the second.
    pub fn corners(&self) -> [DVec2; 4] {
        let ([near_low, near_high], [far_low, far_high]) = (self.near_ends(), self.far_ends());
        // A ray that runs along the near segment may meet it anywhere, even past the far one.
        let nearer =
            |a: DVec2, b: DVec2| if a.length_squared() > b.length_squared() { b } else { a };
        [nearer(near_low, far_low), far_low, far_high, nearer(near_high, far_high)]
    }

    /// Whether there is shadow behind it.
    pub fn is_stopped(&self) -> bool {
        matches!(self.end, End::Blocked(_) | End::ScaleLimit(_))
    }

    /// Its border counts as inside.
    pub fn holds(&self, point: DVec2) -> bool {
        let length = |line| meet(point, line).length_squared();
        self.rays[0].perp_dot(point) >= 0.0
            && point.perp_dot(self.rays[1]) >= 0.0
            && point.dot(self.rays[0].normalize() + self.rays[1].normalize()) >= 0.0
            && (length(self.near)..=length(self.far)).contains(&point.length_squared())
    }

    /// Rises as its first ray turns anticlockwise, once round the eye.
    pub fn bearing(&self) -> f64 {
        bearing(self.rays[0])
    }
}

/// A stand-in for a direction's angle, which rises from 0 to 4 as that does from 0° to 360°.
pub(crate) fn bearing(direction: DVec2) -> f64 {
    let share = direction.x / direction.abs().element_sum();
    if direction.y >= 0.0 { 1.0 - share } else { 3.0 + share }
}

/// Where a ray meets a segment. If they are parallel to within rounding, the point is still on
/// the ray and no further than the segment's ends.
pub(super) fn meet(ray: DVec2, [a, b]: [DVec2; 2]) -> DVec2 {
    if ray == a || ray == b || ray == DVec2::ZERO {
        return ray;
    }
    // Crossing with the difference keeps its precision for a short segment far away.
    let start = if a.length_squared() < b.length_squared() { a } else { b };
    let reach = start.perp_dot(b - a) / ray.perp_dot(b - a);
    let furthest = a.dot(ray).max(b.dot(ray)) / ray.length_squared();
    // `max` turns the 0/0 of a segment at the eye into 0.
    ray * reach.max(0.0).min(furthest.max(0.0))
}
