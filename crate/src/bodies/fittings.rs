//! What an object has besides its shape: a helm, sails, lines, a course and held modes.

use super::built::Built;
use super::geometry::{Pieces, Writer, entry};
use super::records::Solid;
use crate::constants::STEP;
use crate::scene::{Motor, Object, Shape};
use crate::shape::{SEA_DENSITY, attitude, sails_of};
use glam::{DMat3, DVec3, UVec2, Vec3, Vec4};

/// A motor's usual thrust over the weight, up to a mass in kg. Past that it grows as the square root, as ships' does.
const THRUST_SHARE: f64 = 0.45;
const LIGHT_CRAFT: f64 = 1500.0;
/// Of steel chain, in kg/m³ of the cylinder about it, under water.
const CHAIN_DENSITY: f64 = 2200.0;

pub fn fitted(
    solid: Solid,
    object: &Object,
    built: &Built,
    pieces: &Pieces,
    writer: &mut Writer,
    gravity: f64,
) -> Solid {
    let home = DVec3::from(object.position);
    let marks = writer.append(object.course.iter().map(|&[x, z]| entry(DVec3::new(x, home.y, z) - home, 0.0)));
    let solid = Solid {
        lines: add_lines(writer, object, &solid, gravity),
        sails: add_sails(writer, object),
        marks: UVec2::new(marks.start, marks.len() as u32),
        ..held(river_going(steered(solid, object, built, pieces, gravity), object), object)
    };
    let is_fitted = solid.hold_count + solid.lines.y > 0 || solid.rudder_area > 0.0;
    Solid { is_fitted: is_fitted.into(), ..solid }
}

fn add_lines(writer: &mut Writer, object: &Object, solid: &Solid, gravity: f64) -> UVec2 {
    // With the added mass of about the ellipsoid in its bounds.
    let inertia = f64::from(solid.mass) + 2.0 * SEA_DENSITY * f64::from(solid.half_size.element_product());
    let first = writer.entries.len() as u32;
    for line in object.lines() {
        let anchor = DVec3::from(line.anchor.unwrap_or(object.position)) - DVec3::from(object.position);
        let length = line.length.max(1e-4);
        // A spring that is too quick for a step to follow would stretch by about a centimetre, and is taken not to.
        let stiffness = line.stiffness.filter(|stiffness| stiffness / length * STEP * STEP < 0.5 * inertia);
        // A line that only stretches is a catenary of next to no weight.
        let weight = (gravity * line.weight).max(stiffness.map_or(0.0, |stiffness| 1e-9 * stiffness / length));
        let radius = (line.weight / (std::f64::consts::PI * CHAIN_DENSITY))
            .sqrt()
            .max(0.006 * f64::from(solid.radius).powf(0.6));
        let rest = Vec4::new(stiffness.map_or(0.0, f64::recip) as f32, radius as f32, 0.0, 0.0);
        writer.append([entry(anchor, length), entry(DVec3::from(line.point) - writer.center, weight), rest]);
    }
    UVec2::new(first, object.lines().len() as u32)
}

fn add_sails(writer: &mut Writer, object: &Object) -> UVec2 {
    let (first, sails, center) = (writer.entries.len() as u32, sails_of(object), writer.center);
    let corners: Vec<_> =
        sails.iter().map(|sail| [sail.tack, sail.head, sail.clew].map(|at| DVec3::from(at) - center)).collect();
    let area = |corners: &[DVec3; 3]| spindrift_hydrodynamics::vector_area(*corners).length();
    let [low, high] = spindrift_hydrodynamics::bounds_of(&corners);
    // The sea under its foot makes a rig act a little taller.
    let aspect = (1.1 * (high.y - low.y)).powi(2) / corners.iter().map(area).sum::<f64>();
    for (sail, corners @ [tack, head, clew]) in sails.iter().zip(&corners) {
        let color = entry(sail.color.into(), 0.0);
        writer.append([
            entry(*tack, sail.sheet.unwrap_or(-1.0)),
            entry(*head, area(corners)),
            entry(*clew, aspect.max(0.5)),
            color,
        ]);
    }
    UVec2::new(first, sails.len() as u32)
}

fn held(solid: Solid, object: &Object) -> Solid {
    // As `held.wesl` has the axes of pitch, yaw and roll.
    let axes = DMat3::from_quat(attitude(object.rotation));
    let lies_along_y = !object.hold.is_empty() && axes.z_axis.y.abs() > 0.8;
    let aft = if axes.z_axis.y.abs() > 0.8 { axes.y_axis } else { axes.z_axis };
    let gimbal = DMat3::from_cols(DVec3::Y.cross(aft).normalize(), DVec3::Y, aft);
    Solid {
        held: object.hold.iter().fold(u32::from(lies_along_y) << 6, |bits, &mode| bits | 1 << mode as u32),
        held_velocity: DVec3::from(object.velocity).as_vec3(),
        held_rates: (gimbal.inverse() * DVec3::from(object.angular_velocity.map(f64::to_radians))).as_vec3(),
        ..solid
    }
}

fn river_going(solid: Solid, object: &Object) -> Solid {
    let Some(river) = &object.river else { return solid };
    let [stiffness, damping] = river.alignment.as_ref().map_or([0.0; 2], |spring| [spring.stiffness, spring.damping]);
    Solid {
        downstream_push: river.downstream_push as f32,
        shore_push: river.shore_push as f32,
        long_axis: Vec3::AXES[solid.half_size.max_position()],
        path_width: river.path_width as f32,
        alignment_stiffness: stiffness as f32,
        alignment_damping: damping as f32,
        linear_drag: river.linear_drag as f32,
        angular_drag: river.angular_drag as f32,
        ..solid
    }
}

/// A boat with sails alone has a motor of no thrust.
fn steered(solid: Solid, object: &Object, built: &Built, pieces: &Pieces, gravity: f64) -> Solid {
    if !object.is_boat() {
        return solid;
    }
    let motor = object.motor.clone().unwrap_or(Motor { thrust: Some(0.0), ..Motor::default() });
    let ([low, high], mass) = (built.build.bounds(), f64::from(solid.mass));
    let mut sockets = built.model.iter().flat_map(|model| &model.sockets);
    let socket = sockets.find(|(name, _)| name == "propeller" || name == "rudder");
    let stern = socket.map_or(DVec3::new((low.x + high.x) / 2.0, low.y, high.z), |(_, at)| Vec3::from(*at).as_dvec3());
    let propeller = motor.position.map_or(stern, DVec3::from) - solid.center_of_mass.as_dvec3();
    let share = match object.shape {
        Shape::Motorboat(_) => THRUST_SHARE,
        // An auxiliary, which is for hull speed.
        Shape::Sailboat(_) => 0.1 * THRUST_SHARE,
        _ => THRUST_SHARE * (LIGHT_CRAFT / mass).min(1.0).sqrt(),
    };
    Solid {
        propeller: propeller.as_vec3(),
        propeller_piece: pieces.nearest(propeller),
        thrust: motor.thrust.unwrap_or(share * gravity * mass) as f32,
        rudder_area: motor.rudder_area.unwrap_or((high.z - low.z) * (high.y - low.y) / 60.0).max(1e-6) as f32,
        throttle: motor.throttle as f32,
        rudder: motor.rudder as f32,
        ..solid
    }
}
