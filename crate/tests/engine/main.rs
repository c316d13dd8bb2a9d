//! The whole engine on a real device, software or not. Any validation error fails the test that caused it.

#[path = "../common/graphs.rs"]
mod graphs;
#[cfg(feature = "schema")]
#[allow(dead_code)]
#[path = "../common/large.rs"]
mod large;
#[cfg(feature = "schema")]
#[path = "../common/made_up.rs"]
mod made_up;
#[path = "../common/models.rs"]
mod models;
#[path = "../common/reference.rs"]
mod reference;
mod screen;
#[path = "../common/skies.rs"]
mod skies;
mod support;
mod twin;

mod boats;
mod breaking;
mod carrying;
mod chunks;
mod compiling;
mod contacts;
mod custom;
mod drawn_objects;
mod dynamics;
mod edges;
mod edits;
mod extent;
#[cfg(feature = "schema")]
mod extremes;
mod fft;
mod fittings;
mod flow;
mod gerstner;
mod grading;
mod graph_land;
mod ground;
mod heightmaps;
mod holds;
mod hulls;
mod hydrostatics;
mod image;
mod kernels;
mod keyframes;
mod legacy;
mod looping;
mod materials;
mod meshes;
mod mirror;
mod nodes;
mod outer_skin;
mod panorama;
#[cfg(feature = "schema")]
mod parameters;
mod pick;
mod picture_faults;
mod planet;
mod planting;
mod plumes;
mod repeatability;
mod rings;
mod river_objects;
mod rivers;
mod rolling;
mod scattering;
mod sea_state;
mod seams;
mod selection;
mod shallow_water;
mod shapes;
mod shimmer;
mod shore_flow;
mod slopes;
mod snapshots;
mod solid_contact;
mod solids;
mod spectral;
mod spread;
mod surf;
mod surf_settings;
mod targets;
mod thread_order;
mod tiles;
mod touches;
mod wakes;
mod watchdog;
mod waterline;
mod weather;
mod whitecaps;
