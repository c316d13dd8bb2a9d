//! Keeps each submission far from a GPU watchdog, which resets the device after 2 s on Windows.

use std::cell::Cell;
use std::ops::Range;

/// Arithmetic operations in one submission: a quarter of a second at the 400 GFLOPS of a weak laptop.
pub const MAX_WORK: f64 = 1e11;

/// What the device is being given.
pub struct Load {
    /// `MAX_WORK`, unless a test wants small work cut up.
    pub max_work: Cell<f64>,
    pub submissions: Cell<u32>,
    /// Of compute, in any one submission.
    pub max_workgroups: Cell<u32>,
    /// In a debug build, the type of the last upload that held a NaN or an infinity, and that word's place in its item.
    pub not_finite: Cell<Option<(&'static str, usize)>>,
}

impl Default for Load {
    fn default() -> Self {
        let (submissions, max_workgroups, not_finite) = Default::default();
        Self { max_work: MAX_WORK.into(), submissions, max_workgroups, not_finite }
    }
}

impl Load {
    /// Cuts `count` things, of so much `work` each, into runs for one submission each. They start at multiples of `unit`.
    pub fn batches(&self, count: usize, work: f64, unit: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let fitting = (self.max_work.get() / work) as usize;
        let size = if fitting >= count { count } else { fitting / unit * unit }.max(unit);
        (0..count).step_by(size).map(move |first| first..count.min(first + size))
    }

    pub(super) fn count_submission(&self, workgroups: u32) {
        self.submissions.update(|count| count.wrapping_add(1));
        self.max_workgroups.update(|most| most.max(workgroups));
    }

    /// Looks only for the four patterns that arithmetic makes, since an upload may hold integers too.
    pub(super) fn check_upload<T: bytemuck::Pod>(&self, items: &[T]) {
        let is_not_finite = |word: &[u8; 4]| u32::from_ne_bytes(*word) & 0x7fbf_ffff == 0x7f80_0000;
        if cfg!(debug_assertions)
            && let Some(word) = bytemuck::cast_slice(items).as_chunks().0.iter().position(is_not_finite)
        {
            self.not_finite.set(Some((std::any::type_name::<T>(), word % size_of::<T>().div_ceil(4))));
        }
    }
}
