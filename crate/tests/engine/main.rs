//! The whole engine on a real device, software or not. Any validation error fails the test that caused it.

#[path = "../common/reference.rs"]
mod reference;
mod support;

mod dynamics;
mod edits;
mod extent;
mod gerstner;
mod ground;
mod hydrostatics;
mod legacy;
mod repeatability;
mod spectral;
mod surf;
