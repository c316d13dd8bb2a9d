//! Solids and what they are made of, with no GPU in it.

mod bluntness;
mod build;
mod collider;
mod form;
mod hold;
mod hollows;
mod hull;
mod mass;
mod material;
mod motorboat;
mod paints;
mod polyhedron;
pub mod primitives;
mod rest;
mod sailboat;
mod sketch;
mod underbody;
mod union;

pub use bluntness::bluntness;
pub use build::Build;
pub use collider::Collider;
pub use form::{Ball, Form, attitude, model_of};
pub use hold::Hold;
pub use hull::{convex_hull, height_over, plane_of};
pub use mass::MassProperties;
pub use material::{Finish, Substance, substance};
pub use motorboat::motorboat;
pub use polyhedron::{Moments, Polyhedron};
pub use rest::{Rest, SEA_DENSITY};
pub use sailboat::{sailboat, sails_of};
pub use sketch::Sketch;
pub use underbody::{Bottom, Underbody};
