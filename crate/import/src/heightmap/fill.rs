//! Fills voids with a surface like a stretched skin: it meets their rims, and has no peak or pit of its own.

/// Visits to voids on each level of the pyramid, which bounds the time.
const WORK: usize = 1 << 24;
const MAX_SWEEPS: usize = 512;

/// Relaxes toward Laplace's equation, starting from the answer at half the resolution. One value must be known.
pub fn fill_voids(values: &mut [f32], columns: usize) {
    let voids: Vec<u32> = (0..values.len() as u32).filter(|&index| values[index as usize].is_nan()).collect();
    if voids.is_empty() || voids.len() == values.len() {
        return;
    }
    let places = || voids.iter().map(|&index| (index as usize, index as usize % columns, index as usize / columns));
    let (rows, coarse_columns) = (values.len() / columns, columns.div_ceil(2));
    let mut coarse = halved(values, columns);
    fill_voids(&mut coarse, coarse_columns);
    for (index, x, z) in places() {
        // The two coarse samples on either side of a fine one, the nearer first.
        let beside = |at: usize, side: usize| {
            [at / 2, (if at.is_multiple_of(2) { at.max(1) - 1 } else { at + 1 }).min(side - 1) / 2]
        };
        let [near_x, far_x] = beside(x, columns);
        let [near, far] = beside(z, rows).map(|z| {
            let row = &coarse[z * coarse_columns..];
            0.75 * row[near_x] + 0.25 * row[far_x]
        });
        values[index] = 0.75 * near + 0.25 * far;
    }
    for _ in 0..(WORK / voids.len()).clamp(1, MAX_SWEEPS) {
        for (index, x, z) in places() {
            let across = values[index - usize::from(x > 0)] + values[index + usize::from(x + 1 < columns)];
            let down =
                values[index - columns * usize::from(z > 0)] + values[index + columns * usize::from(z + 1 < rows)];
            values[index] = 0.25 * (across + down);
        }
    }
}

/// The mean of what is known in each block of 2 by 2, which is NaN where nothing is.
fn halved(values: &[f32], columns: usize) -> Vec<f32> {
    let mut coarse = Vec::with_capacity(columns.div_ceil(2) * (values.len() / columns).div_ceil(2));
    for pair in values.chunks(2 * columns) {
        let (upper, lower) = (&pair[..columns], &pair[pair.len() - columns..]);
        coarse.extend(upper.chunks(2).zip(lower.chunks(2)).map(|(upper, lower)| {
            let known = upper.iter().chain(lower).filter(|value| !value.is_nan());
            let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            sum / count
        }));
    }
    coarse
}
