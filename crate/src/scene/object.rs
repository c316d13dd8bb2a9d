//! Things that float or sink.

use super::MAX_OBJECTS;
use super::field::{PLACE, Rule, range};

variants! {
    /// The solid that an object fills.
    Shape, tag: "type", keep_others: false { Box(BoxShape) = "box" }
}

parameters! {
    /// A rigid body.
    Object {
        /// Name that queries report. Empty, one is made up.
        id: String = String::new();
        /// The solid that it fills.
        shape: Shape = Shape::Box(BoxShape::default());
        /// Names a density and a look. Unset: pine.
        material: Option<Material> = None;
        /// Overrides the material's density.
        density: Option<f64> = None, range("kg/m³", 0.1, 30_000.0).slider(20.0, 2000.0);
        /// Alone, the whole shape displaces water. With a density or a material, only mass / density does.
        mass: Option<f64> = None, range("kg", 1e-6, 1e13).slider(1.0, 5000.0);
        /// Where the origin of the shape starts.
        position: [f64; 3] = [0.0; 3], PLACE;
        /// Starting attitude, as a quaternion `[x, y, z, w]`.
        rotation: [f64; 4] = [0.0, 0.0, 0.0, 1.0], range("", -1000.0, 1000.0).slider(-1.0, 1.0);
        /// Starting velocity.
        velocity: [f64; 3] = [0.0; 3], range("m/s", -300.0, 300.0).slider(-20.0, 20.0);
        /// Starting spin about the world's axes.
        angular_velocity: [f64; 3] = [0.0; 3], range("°/s", -3600.0, 3600.0).slider(-360.0, 360.0);
        /// Centre of mass in the shape's frame.
        center_of_mass: [f64; 3] = [0.0; 3], range("m", -1000.0, 1000.0).slider(-2.0, 2.0);
        /// Never moves, yet reports its submerged volume.
        fixed: bool = false;
        /// Drag coefficient on the frontal area.
        drag: f64 = 1.05, range("", 0.0, 100.0).slider(0.0, 3.0);
        /// Scales the mass of water that moves with the body; 0 is off.
        added_mass: f64 = 1.0, range("", 0.0, 10.0).slider(0.0, 3.0);
        /// Scales the energy lost to making waves; 0 is off.
        damping: f64 = 1.0, range("", 0.0, 100.0).slider(0.0, 3.0);
        /// Replaces the object by seeded copies, with ids `crate.0`, `crate.1` and so on.
        scatter: Option<Scatter> = None;
    }

    /// A box centred on the object's origin.
    BoxShape {
        /// Edge lengths along x, y and z.
        size: [f64; 3] = [1.0; 3], range("m", 0.005, 1000.0).slider(0.1, 10.0);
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
    /// What an object is made of.
    Material {
        Pine = "pine", Oak = "oak", Balsa = "balsa", Cork = "cork", Foam = "foam", Ice = "ice", Plastic = "plastic",
        Rubber = "rubber", Concrete = "concrete", Granite = "granite", Aluminium = "aluminium", Steel = "steel",
        Lead = "lead",
    }
}

impl Object {
    /// The id of each body that this object stands for.
    pub fn body_ids(&self) -> Vec<String> {
        match &self.scatter {
            Some(scatter) => (0..scatter.count).map(|copy| format!("{}.{copy}", self.id)).collect(),
            None => vec![self.id.clone()],
        }
    }
}
