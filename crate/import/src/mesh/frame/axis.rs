//! A file's six directions, and the turns that stand a mesh upright.

use glam::{Mat3, Vec3};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Z,
    MinusX,
    MinusY,
    MinusZ,
}

impl Axis {
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::MinusX, Self::MinusY, Self::MinusZ];

    pub(super) fn along(index: usize, is_positive: bool) -> Self {
        Self::ALL[index + if is_positive { 0 } else { 3 }]
    }

    pub(super) fn index(self) -> usize {
        self as usize % 3
    }

    pub(super) fn is_positive(self) -> bool {
        (self as usize) < 3
    }

    pub fn name(self) -> &'static str {
        ["x", "y", "z", "-x", "-y", "-z"][self as usize]
    }

    pub(super) fn word(self) -> String {
        self.name().to_ascii_uppercase()
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|axis| axis.name().eq_ignore_ascii_case(word))
    }

    pub fn vector(self) -> Vec3 {
        Vec3::AXES[self.index()] * if self.is_positive() { 1.0 } else { -1.0 }
    }

    /// The rotation that takes this to Y and `bow` to -Z. With no bow it is about x, or about z if this is along x.
    /// `None` if the two are in line.
    pub(super) fn turn(self, bow: Option<Self>) -> Option<Mat3> {
        let up = self.vector();
        let aft = bow.map_or(if self.index() == 0 { Vec3::Z } else { Vec3::X.cross(up) }, |bow| -bow.vector());
        (aft.dot(up) == 0.0).then(|| Mat3::from_cols(up.cross(aft), up, aft).transpose())
    }
}
