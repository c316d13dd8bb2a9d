//! What the importers hand to the engine, in metres with Y up: a mesh, ready to draw and to float, heights,
//! or a panorama. The convex hull, which both need, is here too.

mod bytes;
mod heights;
mod hull;
mod material;
mod panorama;
mod rig;

pub use heights::Heights;
pub use hull::{Hull, spanning_points};
pub use material::{Map, Material};
pub use panorama::Panorama;
pub use rig::{Channel, Clip, Interpolation, Joint, Morph, Pose, Rig, RigVertex};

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
    /// For the maps that are laid out otherwise than the rest.
    pub second_uv: [f32; 2],
    /// How far an animation has moved it since the frame before. The GPU writes this.
    pub moved: Point,
    /// 1 more than its index in `Model::materials`, or 0 for the default.
    pub material: f32,
}

impl Vertex {
    pub const NO_TEXTURE: f32 = -1.0;
    /// The file gave no material, so the object's own shows.
    pub const OBJECT_MATERIAL: f32 = -2.0;
}

/// Square layers that repeat. Row 0 is at v = 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Textures {
    /// A power of two, or 0 for none.
    pub side: u32,
    pub texels: Vec<[u8; 4]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub vertices: Vec<Vertex>,
    /// Translucent triangles come last.
    pub indices: Vec<u32>,
    /// Base and emitted colours, in sRGB with alpha.
    pub textures: Textures,
    /// Normals, occlusion, roughness and metalness, which are linear.
    pub maps: Textures,
    pub materials: Vec<Material>,
    pub rig: Rig,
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

impl Model {
    pub fn material_of(&self, vertex: &Vertex) -> &Material {
        (vertex.material as usize).checked_sub(1).map_or(&Material::PLAIN, |index| &self.materials[index])
    }

    /// Where in `indices` the translucent triangles start.
    pub fn first_translucent(&self) -> usize {
        self.indices.partition_point(|&index| self.material_of(&self.vertices[index as usize]).is_translucent == 0)
    }
}
