//! What the importers hand to the engine, in metres with Y up: a mesh, ready to draw and to float, or heights.
//! The convex hull, which both need, is here too.

mod bytes;
mod heights;
mod hull;

pub use heights::Heights;
pub use hull::{Hull, spanning_points};

/// The most triangles in `Model::solid`.
pub const MAX_SOLID_TRIANGLES: usize = 1024;
/// The most items in `Model::colliders`, and the most points in each.
pub const MAX_COLLIDERS: usize = 24;
pub const MAX_COLLIDER_POINTS: usize = 24;

pub type Point = [f32; 3];

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: Point,
    pub u: f32,
    pub normal: Point,
    pub v: f32,
    /// Linear reflectance; it multiplies the texture.
    pub color: [f32; 3],
    /// Index in `Textures`, or one of the constants below.
    pub texture: f32,
    pub roughness: f32,
    pub metalness: f32,
    /// A texel whose alpha is under this is cut out.
    pub alpha_cutoff: f32,
    pub spare: f32,
}

impl Vertex {
    pub const NO_TEXTURE: f32 = -1.0;
    /// The file gave no material, so the object's own shows.
    pub const OBJECT_MATERIAL: f32 = -2.0;
}

/// Base colours as square layers that repeat, in sRGB with alpha. Row 0 is at v = 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Textures {
    /// A power of two, or 0 for none.
    pub side: u32,
    pub texels: Vec<[u8; 4]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub textures: Textures,
    /// What displaces water: closed shells, anticlockwise from outside, of positive volume in all.
    pub solid: Vec<[Point; 3]>,
    /// What has weight, if that is not all of the solid: over the walls of a sealed, hollow model, the integral of
    /// `(x, y, z, 1)` times its transpose.
    pub walls: Option<[f64; 16]>,
    /// What other bodies and the ground touch: the convex hull of each list. None is flat.
    pub colliders: Vec<Vec<Point>>,
    /// The origins of named nodes.
    pub sockets: Vec<(String, Point)>,
}
