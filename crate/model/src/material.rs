//! What a surface has besides the colour, roughness and metalness of its vertices (glTF 2.0, section 3.9).

/// Places in `Material::layers`, and bits of `Material::second_uv`.
#[derive(Clone, Copy)]
pub enum Map {
    /// Its green scales the roughness, and its blue the metalness.
    Finish,
    Normal,
    Occlusion,
    Emission,
}

/// Laid out as in `shaders/render/materials.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Material {
    /// Linear, with 1 for white on a screen.
    pub emission: [f32; 3],
    /// It multiplies the texture's.
    pub alpha: f32,
    /// By `Map`, or -1 for none. The emission's is in `Model::textures`, and the rest are in `Model::maps`.
    pub layers: [i32; 4],
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    /// A texel whose alpha is under this is cut out.
    pub alpha_cutoff: f32,
    /// The share of the light that passes through it, as through glass.
    pub transmission: f32,
    /// A bit for each map that goes by `Vertex::second_uv`.
    pub second_uv: u32,
    /// Whether alpha blends it with what is behind.
    pub is_blended: u32,
    /// Whether it is blended or transmits.
    pub is_translucent: u32,
    pub padding: u32,
}

impl Material {
    pub const PLAIN: Self = Self {
        emission: [0.0; 3],
        alpha: 1.0,
        layers: [-1; 4],
        normal_scale: 1.0,
        occlusion_strength: 1.0,
        alpha_cutoff: 0.0,
        transmission: 0.0,
        second_uv: 0,
        is_blended: 0,
        is_translucent: 0,
        padding: 0,
    };
}
