//! The whole engine on a real device, software or not. Any validation error fails the test that caused it.

#[path = "../common/reference.rs"]
mod reference;
mod screen;
mod support;

mod dynamics;
mod edits;
mod extent;
mod fft;
mod gerstner;
mod ground;
mod hydrostatics;
mod legacy;
mod pick;
mod repeatability;
mod sea_state;
mod seams;
mod shimmer;
mod slopes;
mod spectral;
mod surf;
mod waterline;
mod whitecaps;
