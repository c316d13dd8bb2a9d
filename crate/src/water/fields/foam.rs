//! The foam that whitecaps leave behind.

use super::{FieldKind, Placement, Role, Viewer};
use crate::constants::FOAM_SECONDS;
use crate::gpu::shaders::water::fields::foam;
use crate::water::Waters;

pub const FOAM: FieldKind = FieldKind {
    name: "foam",
    kernel: &foam::AGE_FOAM,
    block: [4, 8],
    tick_seconds: 0.2,
    memory_seconds: FOAM_SECONDS as f64,
    role: Role::Drawn { place },
};

/// Mostly ahead of the eye, with five texels to the shortest wave that breaks. Spray is launched from within it too.
fn place(waters: &Waters, Viewer { eye, ahead }: Viewer) -> Option<Placement> {
    let foaming = waters.bodies.iter().filter(|body| body.statistics.has_whitecaps());
    let longest = foaming.map(|body| body.statistics.jacobian_wavelength).reduce(f64::max);
    let wavelength = longest.or(waters.throw_spray().then_some(2.0))?;
    Some(Placement::new((wavelength / 5.0).log2().round().clamp(-1.0, 1.0).exp2(), eye, 0.33 * ahead))
}
