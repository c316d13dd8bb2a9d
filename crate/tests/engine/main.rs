//! The whole engine on a real device, software or not. Any validation error fails the test that caused it.

#[path = "../common/reference.rs"]
mod reference;
mod screen;
mod support;

mod drawn_objects;
mod boats;
mod contacts;
mod holds;
mod touches;
mod wakes;
mod dynamics;
mod edits;
mod extent;
mod fft;
mod fittings;
mod gerstner;
mod ground;
mod hydrostatics;
mod legacy;
mod pick;
mod repeatability;
mod rolling;
mod sea_state;
mod seams;
mod shapes;
mod shimmer;
mod slopes;
mod solids;
mod spectral;
mod surf;
mod waterline;
mod whitecaps;
