//! Solids and what they are made of, with no GPU in it.

mod mass;
mod material;

pub use mass::MassProperties;
pub use material::{Finish, Substance, substance};
