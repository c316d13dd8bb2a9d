//! What has to be made again when a parameter changes.

/// A set of dirty flags. A parameter has those of the object that holds it, unless its declaration narrows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dirty(u8);

impl Dirty {
    /// For what each frame reads afresh, or what nothing in the engine reads.
    pub const NOTHING: Self = Self(0);
    /// The land and the water bodies on the GPU.
    pub const WATER: Self = Self(1);
    /// The shape of the water's surface, and so any record of it.
    pub const SURFACE: Self = Self(2);
    /// The rigid bodies on the GPU.
    pub const BODIES: Self = Self(4);
    /// What each step reads afresh, so that keys must bring it to the step's time.
    pub const STEPS: Self = Self(8);
    pub const ALL: Self = Self(15);

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
