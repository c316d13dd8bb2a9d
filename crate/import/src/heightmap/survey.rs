//! What a raster's own heights, voids aside, say of it.

/// Enough to place a percentile.
const MAX_SAMPLED: usize = 1 << 16;

pub struct Survey {
    pub lowest: f64,
    pub highest: f64,
    pub voids: usize,
    /// An even share of the heights, sorted.
    sampled: Vec<f32>,
}

/// The least and the greatest value that is not a void.
pub fn range(values: &[f32]) -> [f32; 2] {
    values.iter().fold([f32::MAX, f32::MIN], |[low, high], &value| [low.min(value), high.max(value)])
}

/// Whether the middle of a map is well above its edge, as that of an island is, or of a lake that is given as depths.
pub fn is_domed(values: &[f32], columns: usize) -> bool {
    let rows = values.len() / columns;
    let mean = |values: &mut dyn Iterator<Item = &f32>| {
        let (sum, count) = values.fold((0.0, 0.0), |(sum, count), &value| (sum + f64::from(value), count + 1.0));
        sum / count
    };
    let ends = values.chunks(columns).flat_map(|row| [&row[0], &row[columns - 1]]);
    let edge = mean(&mut values[..columns].iter().chain(&values[values.len() - columns..]).chain(ends));
    let middle_rows = values.chunks(columns).take(rows - rows / 3).skip(rows / 3);
    mean(&mut middle_rows.flat_map(|row| &row[columns / 3..columns - columns / 3])) > 1.5 * edge
}

impl Survey {
    /// `None` if there are only voids.
    pub fn of(values: &[f32]) -> Option<Self> {
        let known = || values.iter().copied().filter(|value| !value.is_nan());
        let (count, [lowest, highest]) = (known().count(), range(values));
        // An odd stride does not keep to the same few columns of a grid whose side is a power of two.
        let mut sampled: Vec<f32> = known().step_by((count / MAX_SAMPLED) | 1).collect();
        sampled.sort_unstable_by(f32::total_cmp);
        (count > 0).then(|| Self {
            lowest: lowest.into(),
            highest: highest.into(),
            voids: values.len() - count,
            sampled,
        })
    }

    /// Makes it that of the same land upside down.
    pub fn flip(&mut self) {
        (self.lowest, self.highest) = (-self.highest, -self.lowest);
        self.sampled = self.sampled.iter().rev().map(|height| -height).collect();
    }

    fn percentile(&self, percent: usize) -> f64 {
        self.sampled[self.sampled.len() * percent / 100].into()
    }

    /// A level that gives the land a shore, and the reason for it.
    pub fn water_level(&self) -> (f64, &'static str) {
        // Maps of land show a sea or a lake as a flat, or as a few metres of noise, and water needs depth over that.
        let cover = (0.01 * (self.highest - self.lowest)).clamp(0.1, 5.0);
        if self.percentile(5) < -2.0 * cover {
            (0.0, "which is sea level")
        } else {
            (self.percentile(20) + cover, "which covers the lowest fifth of the ground")
        }
    }
}
