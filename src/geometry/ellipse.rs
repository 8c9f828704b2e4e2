//! A disc as another body sees it: the image of the unit disc under a map into that body's view.

use glam::{DAffine2, DMat2, DVec2};

/// Both searches close in from one side, and are there long before this.
const MOST_ROUNDS: usize = 64;

/// The point of an ellipse that is nearest to some centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    /// Zero if the ellipse holds the centre.
    pub distance: f64,
    /// Of unit length, out of the ellipse and toward the centre; zero at its very middle.
    pub normal: DVec2,
    /// The point, on the unit disc.
    pub on_disc: DVec2,
}

pub(crate) fn nearest(ellipse: &DAffine2, centre: DVec2) -> Nearest {
    let (map, to_centre) = (ellipse.matrix2, centre - ellipse.translation);
    let mut on_disc = map.inverse() * to_centre;
    // The point is (AᵀA + t)⁻¹Aᵀp, for the t that puts it on the unit circle. One over its length is
    // nearly linear in t, and exactly so for a circle, which suits Newton's method.
    let (gram, pull, mut t) = (map.transpose() * map, map.transpose() * to_centre, 0.0);
    let inverse = |t: f64| {
        let [a, b, c, d] = gram.to_cols_array();
        let determinant = map.determinant() * map.determinant() + t * (a + d + t);
        DMat2::from_cols_array(&[d + t, -b, -c, a + t]) / determinant
    };
    let is_outside = on_disc.length() > 1.0;
    for _ in 0..MOST_ROUNDS {
        let length = on_disc.length();
        if length <= 1.0 + 1e-14 {
            break;
        }
        t += (length - 1.0) * length * length / on_disc.dot(inverse(t) * on_disc);
        on_disc = inverse(t) * pull;
    }
    let normal = (map.inverse().transpose() * on_disc).normalize_or_zero();
    let distance = if is_outside { (to_centre - map * on_disc).length() } else { 0.0 };
    Nearest { distance, normal, on_disc }
}

/// When a circle that leaves the origin first comes within `skin` of an ellipse. It may give any
/// time from `most` on for one that does not by then.
pub(crate) fn time_to_touch(
    ellipse: &DAffine2,
    velocity: DVec2,
    radius: f64,
    skin: f64,
    most: f64,
) -> f64 {
    let mut time = 0.0;
    for _ in 0..MOST_ROUNDS {
        let Nearest { distance, normal, .. } = nearest(ellipse, velocity * time);
        let (gap, closing) = (distance - radius, -normal.dot(velocity));
        if gap <= skin / 2.0 || time >= most {
            break;
        } else if closing <= 0.0 {
            return f64::INFINITY;
        }
        // The ellipse lies wholly behind its tangent, so this never goes too far.
        time += gap / closing;
    }
    time
}
