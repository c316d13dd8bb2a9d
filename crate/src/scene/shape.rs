//! The solids that an object may fill.

use super::root::VERSIONS;
use crate::parameter::{ANY, Rule, range};
use glam::DVec3;

/// Sides of the prism that stands for a cylinder, and sides and rings in each end of a capsule.
pub const CYLINDER_SIDES: usize = 32;
pub const CAPSULE_SIDES: usize = 20;
pub const CAPSULE_RINGS: usize = 4;

pub(super) const LENGTH: Rule = range("m", 0.005, 1000.0).slider(0.1, 10.0);
pub(super) const RADIUS: Rule = range("m", 0.0025, 500.0).slider(0.05, 5.0);
/// A point in an object's own frame.
pub(super) const LOCAL: Rule = range("m", -1000.0, 1000.0).slider(-5.0, 5.0);
pub(super) const REFLECTANCE: Rule = range("", 0.0, 1.0);
pub(super) const QUATERNION: Rule = range("", -1000.0, 1000.0).slider(-1.0, 1.0);

/// A small boat with a pointed bow toward -Z.
const SKIFF: [[f64; 3]; 8] = [
    [0.0, 0.4, -2.0],
    [0.8, 0.3, -0.4],
    [-0.8, 0.3, -0.4],
    [0.7, 0.3, 1.8],
    [-0.7, 0.3, 1.8],
    [0.0, -0.3, -1.3],
    [0.55, -0.3, 1.7],
    [-0.55, -0.3, 1.7],
];

variants! {
    /// The solid that an object fills.
    Shape, tag: "type", keep_others: false {
        Box(BoxShape) = "box",
        Sphere(SphereShape) = "sphere",
        Cylinder(CylinderShape) = "cylinder",
        Capsule(CapsuleShape) = "capsule",
        Hull(HullShape) = "hull",
        Compound(CompoundShape) = "compound",
        Mesh(MeshShape) = "mesh",
        Motorboat(MotorboatShape) = "motorboat",
        Sailboat(SailboatShape) = "sailboat",
    }
}

variants! {
    /// A solid with no hollows.
    ConvexShape, tag: "type", keep_others: false {
        Box(BoxShape) = "box",
        Sphere(SphereShape) = "sphere",
        Cylinder(CylinderShape) = "cylinder",
        Capsule(CapsuleShape) = "capsule",
        Hull(HullShape) = "hull",
    }
}

parameters! {
    /// A box centred on the origin.
    BoxShape {
        /// Edge lengths along x, y and z.
        size: [f64; 3] = [1.0; 3], LENGTH;
    }

    /// A ball centred on the origin.
    SphereShape {
        /// Half its width.
        radius: f64 = 0.5, RADIUS;
    }

    /// A cylinder along the y axis, centred on the origin.
    CylinderShape {
        /// Half its width.
        radius: f64 = 0.4, RADIUS;
        /// Its length.
        height: f64 = 1.1, LENGTH;
    }

    /// A cylinder along the y axis with a half ball on each end, centred on the origin.
    CapsuleShape {
        /// Half its width.
        radius: f64 = 0.3, RADIUS;
        /// Length of the straight part, between the centres of its ends.
        height: f64 = 1.0, LENGTH;
    }

    /// The convex hull of some points.
    HullShape {
        /// In the object's frame, in any order. Those inside the hull do no harm.
        points: Vec<[f64; 3]> = SKIFF.to_vec(), LOCAL.at_most(512);
    }

    /// Several solids that move as one. Where they overlap, the overlap counts once.
    CompoundShape {
        /// The solids.
        parts: Vec<Part> = vec![Part::default()], ANY.at_most(64);
    }

    /// A model from a file.
    MeshShape {
        /// Its name in the scene's assets.
        asset: String = String::new();
        /// The file's unit of length. Unset, it is guessed.
        units: Option<Units> = None;
        /// The file's axis that points up. Unset, it is guessed.
        up: Option<Axis> = None;
        /// The file's axis that points to the bow, which is turned toward -Z. Unset, it is not turned.
        bow: Option<Axis> = None;
        /// Adds the other side of a half hull.
        mirror: bool = false;
        /// Scales it to be this long on its longest side, whatever its units. Unset, they give its size.
        length: Option<f64> = None, LENGTH.slider(0.5, 30.0);
        /// The version of the format whose rules read the file, so that a stored model keeps its size. Unset: the scene's.
        reading: Option<u32> = None, VERSIONS;
    }

    /// An open boat with an outboard motor. Its bow points toward -Z, and its origin lies amidships on the keel.
    MotorboatShape {
        /// From stem to transom.
        length: f64 = 5.5, range("m", 0.5, 50.0).slider(3.0, 12.0);
    }

    /// A sloop with a fin keel. Its bow points toward -Z, and its origin lies amidships on the waterline.
    SailboatShape {
        /// From stem to transom.
        length: f64 = 8.0, range("m", 0.5, 50.0).slider(4.0, 16.0);
    }

    /// One solid of a compound.
    Part {
        /// Its name.
        id: String = String::new();
        /// Its shape.
        shape: ConvexShape = ConvexShape::Box(BoxShape::default());
        /// Where its origin lies in the object's frame.
        position: [f64; 3] = [0.0; 3], LOCAL;
        /// Its attitude in that frame, as a quaternion `[x, y, z, w]`.
        rotation: [f64; 4] = [0.0, 0.0, 0.0, 1.0], QUATERNION;
        /// Linear red, green and blue reflectance. Unset: the object's.
        color: Option<[f64; 3]> = None, REFLECTANCE;
    }
}

choices! {
    /// A unit of length.
    Units { Metres = "m", Centimetres = "cm", Millimetres = "mm", Inches = "in", Feet = "ft" }

    /// One of a file's axes, or its opposite.
    Axis { X = "x", Y = "y", Z = "z", MinusX = "-x", MinusY = "-y", MinusZ = "-z" }
}

impl Shape {
    /// It takes three convex parts to wall anything in.
    pub fn may_hold_air(&self) -> bool {
        match self {
            Shape::Compound(compound) => compound.parts.len() >= 3,
            _ => matches!(self, Shape::Mesh(_) | Shape::Motorboat(_)),
        }
    }

    /// A convex shape is its own only part. A mesh and the stock boats have none.
    pub fn parts(&self) -> Vec<Part> {
        let shape = match self.clone() {
            Shape::Compound(compound) => return compound.parts,
            Shape::Mesh(_) | Shape::Motorboat(_) | Shape::Sailboat(_) => return Vec::new(),
            Shape::Box(shape) => ConvexShape::Box(shape),
            Shape::Sphere(shape) => ConvexShape::Sphere(shape),
            Shape::Cylinder(shape) => ConvexShape::Cylinder(shape),
            Shape::Capsule(shape) => ConvexShape::Capsule(shape),
            Shape::Hull(shape) => ConvexShape::Hull(shape),
        };
        vec![Part { shape, ..Part::default() }]
    }
}

/// Of a ball that has been given facets, which is seldom cut again.
const FACETED_BALL_TRIANGLES: usize = 180;

impl Part {
    /// A ball has none, unless it may overlap another of the `parts`.
    pub fn max_triangles(&self, parts: &[Part]) -> usize {
        let is_near = |other: &&Part| {
            DVec3::from(self.position).distance(other.position.into()) < self.shape.reach() + other.shape.reach()
        };
        match self.shape {
            ConvexShape::Sphere(_) if parts.iter().filter(is_near).count() > 1 => FACETED_BALL_TRIANGLES,
            _ => self.shape.max_triangles(),
        }
    }
}

impl ConvexShape {
    /// From its origin.
    fn reach(&self) -> f64 {
        match self {
            ConvexShape::Box(shape) => 0.5 * DVec3::from(shape.size).length(),
            ConvexShape::Sphere(shape) => shape.radius,
            ConvexShape::Cylinder(shape) => shape.radius.hypot(0.5 * shape.height),
            ConvexShape::Capsule(shape) => shape.radius + 0.5 * shape.height,
            ConvexShape::Hull(hull) => hull.corners().into_iter().map(DVec3::length).fold(0.0, f64::max),
        }
    }

    /// The most triangles that physics needs for it: by Euler's formula, four fewer than twice its corners.
    fn max_triangles(&self) -> usize {
        let corners = match self {
            ConvexShape::Box(_) => 8,
            ConvexShape::Sphere(_) => 2,
            ConvexShape::Cylinder(_) => 2 * CYLINDER_SIDES,
            ConvexShape::Capsule(_) => 2 * CAPSULE_SIDES * CAPSULE_RINGS + 2,
            ConvexShape::Hull(hull) => hull.points.len().max(2),
        };
        2 * corners - 4
    }
}

impl HullShape {
    pub fn corners(&self) -> Vec<DVec3> {
        self.points.iter().map(|&point| point.into()).collect()
    }

    pub fn encloses_volume(&self) -> bool {
        let is_thick = |([a, b, ..], height): ([DVec3; 4], f64)| height >= (1e-6 * a.distance(b)).max(1e-3);
        spindrift_model::spanning_points(&self.corners()).is_some_and(is_thick)
    }
}
