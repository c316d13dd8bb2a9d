//! What floats an object and what it weighs, for hydrostatics.

use super::convert::{Vector, typed};
use super::draft::Draft;
use crate::shape::{Build, Form, Hold, MassProperties, Polyhedron, model_of};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// All in the object's frame, as the physics has it.
#[derive(Serialize, Tsify)]
pub struct HullDescription {
    id: String,
    /// Ballast included.
    mass: f64,
    center: Vector,
    /// About the centre of mass, column by column.
    inertia: Vec<f64>,
    /// The share of the parts that keeps water out.
    solidity: f64,
    /// Its pontoons, if it has any.
    parts: Vec<HullPart>,
    holds: Vec<HullHold>,
}

/// A ball, or a solid with three corners for each triangle, anticlockwise from outside.
#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum HullPart {
    Ball { center: Vector, radius: f64 },
    Solid { corners: Vec<Vector> },
}

/// The air in an open hull.
#[derive(Serialize, Tsify)]
pub struct HullHold {
    corners: Vec<Vector>,
    /// The share of that solid which the air takes up.
    fullness: f64,
    rim: Vec<Vector>,
}

#[wasm_bindgen]
impl Draft {
    #[wasm_bindgen(js_name = describeHull)]
    pub fn describe_hull(&self, index: usize) -> Option<Ts<HullDescription>> {
        let thing = self.0.scene().objects.get(index)?;
        let model = model_of(&thing.shape, &self.0);
        let build = Build::of(&thing.shape, model.as_deref());
        let MassProperties { mass, center, inertia, solidity } = MassProperties::of(thing, &build);
        let pontoons: Vec<Form> = thing.pontoons.iter().map(|one| Form::of(&one.as_part(model.as_deref()))).collect();
        let (forms, holds, solidity) = match pontoons.is_empty() {
            true => (build.forms().collect::<Vec<_>>(), &build.holds[..], solidity),
            false => (pontoons.iter().collect(), &[][..], 1.0),
        };
        let corners = |solid: &Polyhedron| solid.triangles().flatten().map(Vector::from).collect();
        let part = |form: &Form| match form {
            Form::Ball(ball) => HullPart::Ball { center: ball.center.into(), radius: ball.radius },
            Form::Faceted(solid) => HullPart::Solid { corners: corners(solid) },
        };
        let hold = |hold: &Hold| HullHold {
            corners: corners(&hold.air),
            fullness: hold.fullness,
            rim: hold.rim.iter().copied().map(Vector::from).collect(),
        };
        Some(typed(HullDescription {
            id: thing.id.clone(),
            mass,
            center: center.into(),
            inertia: inertia.to_cols_array().into(),
            solidity,
            parts: forms.into_iter().map(part).collect(),
            holds: holds.iter().map(hold).collect(),
        }))
    }
}
