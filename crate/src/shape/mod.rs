//! Solids and what they are made of, with no GPU in it.

mod form;
mod hull;
mod mass;
mod material;
mod motorboat;
mod polyhedron;
pub mod primitives;
mod sketch;

pub use form::{Ball, Form, attitude, model_of};
pub use hull::convex_hull;
pub use mass::MassProperties;
pub use material::{Finish, Substance, substance};
pub use motorboat::motorboat;
pub use polyhedron::{Moments, Polyhedron};
pub use sketch::Sketch;
