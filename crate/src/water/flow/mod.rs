//! Baked shallow water.

pub mod solver;
