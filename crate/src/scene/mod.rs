//! The scene as plain data: parsed, checked and defaulted once.

#[macro_use]
mod declare;
mod assets;
mod check;
mod curve;
#[cfg(feature = "schema")]
mod describe;
mod document;
mod edit;
mod field;
mod flow;
mod graph;
mod ground;
mod heightmap;
mod keyframes;
mod limits;
pub mod link;
mod object;
mod refusal;
mod retarget;
mod river;
mod root;
mod shape;
mod surf;
mod terrain;
mod text;
mod tokens;
mod water;
mod waves;

pub use assets::{AssetFile, Source};
pub use curve::Curve;
#[cfg(feature = "schema")]
pub use describe::schema;
pub use document::{Document, Packed};
pub use field::MAX_DISTANCE;
pub(crate) use field::edits;
pub use flow::*;
pub use graph::*;
pub use ground::Ground;
pub use heightmap::*;
pub use keyframes::{CameraKey, CameraTrack, Easing, Keyframes, NumberKey, NumberTrack};
pub use object::*;
pub(crate) use refusal::Path;
pub use refusal::{Code, Refusal};
pub use river::*;
pub use root::*;
pub use shape::*;
pub use surf::*;
pub use terrain::*;
pub use text::read_json;
pub use water::*;
pub use waves::*;
