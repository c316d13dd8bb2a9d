//! A river's path, and how an object behaves on it.

use crate::parameter::{OceanError, PLACE, Path, range};

pub const MAX_PATH_POINTS: usize = 256;
/// Keeps the keys of its spline exact to a few millimetres, in metres.
const MAX_LENGTH: f64 = 50_000.0;

parameters! {
    /// A point of a river's spline. Everything varies smoothly from one to the next.
    RiverPoint {
        /// The middle of the surface.
        position: [f64; 3] = [0.0; 3], PLACE;
        /// From bank to bank.
        width: f64 = 10.0, range("m", 0.1, 5000.0).slider(1.0, 60.0);
        /// The land is lowered to this far under the surface, and never raised.
        depth: f64 = 1.5, range("m", 0.01, 500.0).slider(0.2, 8.0);
        /// Of the current in the middle. It is slower along the banks.
        speed: f64 = 1.5, range("m/s", 0.0, 50.0).slider(0.0, 6.0);
    }

    /// Steers an object while it is in a river, on top of the drag of the current.
    RiverBehaviour {
        /// Acceleration along the river.
        downstream_push: f64 = 0.0, range("m/s²", -100.0, 100.0).slider(0.0, 3.0);
        /// Acceleration away from the bank, once it has left the path. Negative, it is toward the bank.
        shore_push: f64 = 0.5, range("m/s²", -100.0, 100.0).slider(-3.0, 3.0);
        /// Of the lane along the middle in which there is no shore push.
        path_width: f64 = 3.0, range("m", 0.0, 5000.0).slider(0.0, 20.0);
        /// Turns its longest side along the stream. Absent, nothing does.
        alignment: Option<Alignment> = None;
        /// Rate at which its velocity nears the water's.
        linear_drag: f64 = 0.0, range("1/s", 0.0, 1000.0).slider(0.0, 5.0);
        /// Rate at which its spin dies away.
        angular_drag: f64 = 0.0, range("1/s", 0.0, 1000.0).slider(0.0, 5.0);
    }

    /// A damped spring on an object's bearing.
    Alignment {
        /// Angular acceleration for each radian that it lies off the stream.
        stiffness: f64 = 2.0, range("1/s²", 0.0, 10_000.0).slider(0.0, 20.0);
        /// Rate at which its turning dies away.
        damping: f64 = 1.5, range("1/s", 0.0, 1000.0).slider(0.0, 10.0);
    }
}

pub(super) fn check_path(points: &[RiverPoint], path: &Path) -> Result<(), OceanError> {
    path.require(points.len() >= 2, "must have at least 2 points, upstream first")?;
    let mut length = 0.0;
    for (index, pair) in (1..).zip(points.windows(2)) {
        let ([x0, _, z0], [x1, _, z1]) = (pair[0].position, pair[1].position);
        let chord = (x1 - x0).hypot(z1 - z0);
        path.index(index)
            .key("position")
            .require(chord >= 0.01, "must lie at least 1 cm aside from the point before")?;
        length += chord;
    }
    if length > MAX_LENGTH { Err(path.over_limit("is more than 50 km long; make it several rivers")) } else { Ok(()) }
}
