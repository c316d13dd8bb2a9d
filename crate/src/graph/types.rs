//! Port types, and how one becomes another.

pub use super::PortType as Type;

impl Type {
    /// Of one to four components.
    pub fn floats(width: usize) -> Self {
        Self::ALL[width - 1]
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Numbers in a value, or in one item of an array.
    pub fn width(self) -> usize {
        if matches!(self, Self::I32 | Self::Bool) { 1 } else { self as usize % 4 + 1 }
    }

    pub fn is_array(self) -> bool {
        self as usize / 4 == 1
    }

    pub fn is_float(self) -> bool {
        (self as usize) < 4
    }

    pub fn is_number(self) -> bool {
        !self.is_array() && self != Self::Bool
    }

    /// Scalars turn into each other, and spread over a vector.
    pub fn converts_to(self, wanted: Self) -> bool {
        self == wanted || (self.is_number() && wanted.is_number() && self.width() == 1)
    }

    /// As it is stored: an array is its first number's place and its length, and a `bool` is 0 or 1.
    pub fn wgsl(self) -> &'static str {
        ["f32", "vec2f", "vec3f", "vec4f", "vec2u", "vec2u", "vec2u", "vec2u", "i32", "u32"][self as usize]
    }

    /// The type of its derivative, which has a gradient for each component.
    pub fn derivative_wgsl(self) -> &'static str {
        ["vec3f", "mat2x3f", "mat3x3f", "mat4x3f"][self.width() - 1]
    }

    /// Its size in a buffer.
    pub fn words(self) -> usize {
        if self.is_array() { 2 } else { self.width() }
    }
}
