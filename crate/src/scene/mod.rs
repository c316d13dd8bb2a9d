//! The scene as plain data: parsed, checked and defaulted once.

mod assets;
mod changes;
mod check;
mod curve;
mod document;
mod edit;
mod flow;
mod ground;
mod heightmap;
mod ids;
mod keyframes;
pub mod link;
mod live;
mod object;
mod resolved;
mod retarget;
mod rigging;
mod river;
mod root;
#[cfg(feature = "schema")]
mod schema;
mod shape;
mod snapshot;
mod spline;
mod surf;
mod terrain;
mod water;
mod waves;

pub use crate::graph::Graph;
pub use crate::parameter::limits::{MAX_OBJECTS, MAX_WATER_BODIES};
pub use crate::parameter::{Code, Dirty, MAX_DISTANCE, OceanError, read_json};
pub use assets::{AssetFile, Source};
pub use check::not_open_sea;
pub use curve::Curve;
pub use document::{Document, Packed};
pub use flow::*;
pub use ground::Ground;
pub use heightmap::*;
pub use keyframes::{CameraKey, CameraTrack, Easing, Keyframes, NumberKey, NumberTrack};
pub use live::*;
pub use object::*;
pub use rigging::*;
pub use river::*;
pub use root::*;
#[cfg(feature = "schema")]
pub use schema::schema;
pub use shape::*;
pub use snapshot::*;
pub use spline::Station;
pub use surf::*;
pub use terrain::*;
pub use water::*;
pub use waves::*;
