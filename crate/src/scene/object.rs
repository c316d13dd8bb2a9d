//! Things that float or sink.

use super::shape::{LOCAL, QUATERNION, RADIUS, REFLECTANCE};
use super::{BoxShape, ConvexShape, MAX_OBJECTS, Mooring, Part, RiverBehaviour, Sail, Shape, SphereShape};
use crate::constants::MAX_LINES;
use crate::parameter::{ANY, OneOrMore, PLACE, Rule, range};
use spindrift_model::Model;

/// Over all bodies, copies included.
pub const MAX_PARTS: usize = 1 << 18;
/// Of the different shapes that may hold air, since finding a shape's holds takes milliseconds; and of their parts.
pub const MAX_HOLLOW_SHAPES: usize = 512;
pub const MAX_HOLLOW_PARTS: usize = 4096;
/// Over all objects; copies share theirs.
pub const MAX_SHAPE_TRIANGLES: usize = 800_000;

parameters! {
    /// A rigid body.
    Object {
        /// Name that queries report. Empty, one is made up.
        id: String = String::new();
        /// The solid that it fills.
        shape: Shape = Shape::Box(BoxShape::default());
        /// Names a density and a look. Unset: pine.
        material: Option<Material> = None;
        /// Linear red, green and blue reflectance, in place of the material's. A mesh's own materials keep theirs.
        color: Option<[f64; 3]> = None, REFLECTANCE;
        /// The one of its mesh's animations to play. Unset, it plays each that moves nothing that an earlier one does.
        animation: Option<String> = None;
        /// How fast that plays; 0 holds it at its start. It changes only the picture.
        animation_speed: f64 = 1.0, range("", -100.0, 100.0).slider(0.0, 3.0);
        /// Draws only its shadow, for an object that a host such as three.js draws.
        shadow_only: bool = false;
        /// Overrides the material's density.
        density: Option<f64> = None, range("kg/m³", 0.1, 30_000.0).slider(20.0, 2000.0);
        /// Alone, the whole shape displaces water. With a density or a material, only mass / density does.
        mass: Option<f64> = None, range("kg", 1e-6, 1e13).slider(1.0, 5000.0);
        /// Where the origin of the shape starts.
        position: [f64; 3] = [0.0; 3], PLACE;
        /// Starting attitude, as a quaternion `[x, y, z, w]`.
        rotation: [f64; 4] = [0.0, 0.0, 0.0, 1.0], QUATERNION;
        /// Starting velocity.
        velocity: [f64; 3] = [0.0; 3], range("m/s", -300.0, 300.0).slider(-20.0, 20.0);
        /// Starting spin about the world's axes.
        angular_velocity: [f64; 3] = [0.0; 3], range("°/s", -3600.0, 3600.0).slider(-360.0, 360.0);
        /// Centre of mass in the shape's frame, before any ballast. Unset: the shape's centroid, or where it floats a stock boat level if that has no material or density.
        center_of_mass: Option<[f64; 3]> = None, LOCAL;
        /// Loads that it carries.
        ballast: Vec<Ballast> = Vec::new(), ANY.at_most(256);
        /// Radii of gyration about the centre of mass, ballast included, along the shape's axes. Unset, the shape and the ballast give them.
        gyration: Option<[f64; 3]> = None, range("m", 0.001, 1000.0).slider(0.1, 10.0);
        /// A line that holds it, or a list of them.
        mooring: Option<OneOrMore<Mooring>> = None, ANY.at_most(MAX_LINES as usize);
        /// Modes that keep their starting velocity, as in a towing tank. Moves are along the world's axes, and roll is about the object's z, or its y if z starts upright.
        hold: Vec<Mode> = Vec::new(), ANY.at_most(6);
        /// Balls that float it, in place of its shape.
        pontoons: Vec<Pontoon> = Vec::new(), ANY.at_most(64);
        /// Never moves, yet reports its submerged volume.
        fixed: bool = false;
        /// Drag coefficient on the frontal area. Unset, the shape gives it: 1.05 for a cube, 0.47 for a ball, and little more than friction for a slender hull.
        drag: Option<f64> = None, range("", 0.0, 100.0).slider(0.0, 3.0);
        /// Lift on faces that meet the flow at a shallow angle. 1 is that of an endless thin foil; real hulls and rudders have 0.2 to 0.6. Unset, a floating hull planes and grips the water as its shape has it.
        lift: Option<f64> = None, range("", 0.0, 10.0).slider(0.0, 1.0);
        /// Scales the mass of water that moves with the body; 0 is off.
        added_mass: f64 = 1.0, range("", 0.0, 10.0).slider(0.0, 3.0);
        /// Scales the energy lost to making waves; 0 is off.
        damping: f64 = 1.0, range("", 0.0, 100.0).slider(0.0, 3.0);
        /// Scales the air's drag, in a scene that has `wind`.
        windage: f64 = 1.0, range("", 0.0, 100.0).slider(0.0, 3.0);
        /// Its sails, which also give it a rudder. Unset: a mainsail and a jib for the sailboat, and none otherwise.
        sails: Option<Vec<Sail>> = None, ANY.at_most(16);
        /// Ground points that a boat steers for in turn, again and again, while nobody is driving. For a scattered copy, they move as its anchor does.
        course: Vec<[f64; 2]> = Vec::new(), PLACE.at_most(256);
        /// How it is steered while in a river. Absent, the current alone carries it.
        river: Option<RiverBehaviour> = None;
        /// Makes it a boat that can be driven.
        motor: Option<Motor> = None;
        /// Replaces the object by seeded copies, with ids `crate.0`, `crate.1` and so on.
        scatter: Option<Scatter> = None;
    }

    /// A load that adds mass and no volume.
    Ballast {
        /// Its mass.
        mass: f64 = 100.0, range("kg", 0.0, 1e13).slider(0.0, 5000.0);
        /// Where it lies in the object's frame.
        position: [f64; 3] = [0.0; 3], LOCAL;
    }

    /// A ball that floats an object.
    Pontoon {
        /// Its name.
        id: String = String::new();
        /// Its centre in the object's frame.
        position: [f64; 3] = [0.0; 3], LOCAL;
        /// A named node of the object's mesh, in place of `position`.
        socket: Option<String> = None;
        /// Half its width.
        radius: f64 = 0.5, RADIUS;
    }

    /// A propeller that pushes its object toward -Z, with a rudder behind it. Both work only under water.
    Motor {
        /// At full throttle and no speed. Unset: 0.45 of the weight of a motorboat or of anything up to 1,500 kg, and a share that falls with the square root of a greater mass. A sailboat has a tenth of that share.
        thrust: Option<f64> = None, range("N", 0.0, 1e12).slider(0.0, 20_000.0);
        /// Where the propeller is, in the object's frame. Unset: at the stern, level with the keel.
        position: Option<[f64; 3]> = None, LOCAL;
        /// Unset: 1/60 of the object's length times its height.
        rudder_area: Option<f64> = None, range("m²", 0.0, 1e4).slider(0.0, 1.0);
        /// From full astern to full ahead, while nobody is driving.
        throttle: f64 = 0.0, range("", -1.0, 1.0);
        /// From hard to port to hard to starboard, while nobody is driving.
        rudder: f64 = 0.0, range("", -1.0, 1.0);
    }

    /// Copies of an object, strewn over an area at its height.
    Scatter {
        /// Number of copies.
        count: u32 = 10, Rule { is_limit: true, ..range("", 0.0, MAX_OBJECTS as f64).slider(0.0, 200.0) };
        /// Where they lie, as `[x0, z0, x1, z1]`.
        area: [f64; 4] = [-20.0, -20.0, 20.0, 20.0], PLACE;
    }
}

choices! {
    /// A way in which a body can move.
    Mode { X = "x", Y = "y", Z = "z", Pitch = "pitch", Yaw = "yaw", Roll = "roll" }

    /// What an object is made of.
    Material {
        Pine = "pine", Oak = "oak", Balsa = "balsa", Cork = "cork", Foam = "foam", Ice = "ice", Plastic = "plastic",
        Rubber = "rubber", Concrete = "concrete", Granite = "granite", Aluminium = "aluminium", Steel = "steel",
        Lead = "lead",
    }
}

impl Pontoon {
    /// `model` is the object's mesh, if it has one.
    pub fn as_part(&self, model: Option<&Model>) -> Part {
        let mut sockets = model.into_iter().flat_map(|model| &model.sockets);
        let socket = sockets.find(|(name, _)| Some(name) == self.socket.as_ref());
        let position = socket.map_or(self.position, |(_, position)| position.map(f64::from));
        let shape = ConvexShape::Sphere(SphereShape { radius: self.radius });
        Part { id: self.id.clone(), shape, position, ..Part::default() }
    }
}

impl Object {
    /// The number of bodies that this object stands for.
    pub fn copies(&self) -> usize {
        self.scatter.as_ref().map_or(1, |scatter| scatter.count as usize)
    }

    /// Where a line of this length is anchored unless it says.
    pub fn usual_anchor(&self, length: f64) -> [f64; 3] {
        let [x, y, z] = self.position;
        [x, y - (length / 2.0).min(5.0), z]
    }

    pub fn lines(&self) -> &[Mooring] {
        self.mooring.as_ref().map_or(&[], |mooring| &mooring.items)
    }

    /// Whether it has a rudder, and so can be driven.
    pub fn is_boat(&self) -> bool {
        self.motor.is_some()
            || matches!(self.shape, Shape::Sailboat(_))
            || self.sails.as_ref().is_some_and(|sails| !sails.is_empty())
    }

    pub fn part_count(&self) -> usize {
        self.shape.parts().len().max(1) + self.pontoons.len()
    }

    pub fn max_triangles(&self) -> usize {
        match self.shape {
            Shape::Mesh(_) | Shape::Motorboat(_) | Shape::Sailboat(_) => 2 * spindrift_model::MAX_SOLID_TRIANGLES,
            _ => {
                let parts = self.shape.parts();
                parts.iter().map(|part| part.max_triangles(&parts)).sum()
            }
        }
    }

    /// The id of each body that this object stands for.
    pub fn body_ids(&self) -> Vec<String> {
        (0..self.copies()).map(|copy| self.body_id(copy)).collect()
    }

    pub fn body_id(&self, copy: usize) -> String {
        if self.scatter.is_some() { format!("{}.{copy}", self.id) } else { self.id.clone() }
    }

    pub fn has_body(&self, id: &str) -> bool {
        let copy = id.rsplit_once('.').and_then(|(_, copy)| copy.parse().ok()).filter(|_| self.scatter.is_some());
        let copy = copy.unwrap_or(0);
        copy < self.copies() && self.body_id(copy) == id
    }
}
