//! Finds the values that stand for no-data in a file that does not declare them.

use crate::Reading;

/// The first release took these, and no others, wherever they lay.
const FIRST_MARKERS: [f32; 6] = [-9999.0, -32767.0, -32768.0, 32767.0, -99999.0, -999_999.0];
/// With either sign. No land reaches them, though a trench, or a height in small units, may.
const MARKERS: [f32; 12] =
    [9999.0, 9999.9, 9999.99, 9999.999, 32767.0, 32768.0, 65535.0, 99999.0, 999_999.0, 1e6, 9_999_999.0, 99_999_999.0];
/// These are also heights and depths that are common enough.
const DOUBTFUL_MARKERS: [f32; 10] = [-99.0, -99.9, -99.99, -999.0, 999.0, -999.9, 999.9, -999.99, 999.99, -8888.0];
/// Deeper than any trench.
const UNEARTHLY: f32 = 11_100.0;
const ABSURD: f32 = 1e9;

/// Makes them NaN. A marker is told from a true height by its rim: the ground leads up to a peak, and not to a marker.
pub fn mark(values: &mut [f32], columns: usize, declared: Option<f32>, reading: Reading) {
    if reading == Reading::First {
        return blank(values, |value| {
            Some(value) == declared || FIRST_MARKERS.contains(&value) || value.abs() > ABSURD
        });
    }
    blank(values, |value| Some(value) == declared || value.abs() >= ABSURD);
    blank_cliffs(values, columns, |value| value.abs() >= MARKERS[0] && MARKERS.contains(&value.abs()), false);
    let [lowest, highest] = super::survey::range(values);
    let is_doubtful = |value: f32| {
        value.abs() >= 99.0 && DOUBTFUL_MARKERS.contains(&value)
            || value.abs() > UNEARTHLY && (value == lowest || value == highest)
    };
    blank_cliffs(values, columns, is_doubtful, true);
}

fn blank(values: &mut [f32], is_void: impl Fn(f32) -> bool) {
    values.iter_mut().filter(|value| is_void(**value)).for_each(|value| *value = f32::NAN);
}

/// The mean difference between neighbours.
#[derive(Clone, Copy, Default)]
struct Step {
    sum: f64,
    count: f64,
}

impl Step {
    fn add(&mut self, difference: f32) {
        if !difference.is_nan() {
            (self.sum, self.count) = (self.sum + f64::from(difference.abs()), self.count + 1.0);
        }
    }

    fn mean(self) -> f32 {
        (self.sum / self.count) as f32
    }
}

fn blank_cliffs(values: &mut [f32], columns: usize, is_suspect: impl Fn(f32) -> bool, is_doubtful: bool) {
    if !values.iter().any(|&value| is_suspect(value)) {
        return;
    }
    let (mut rims, mut ordinary) = (Vec::<(f32, Step)>::new(), Step::default());
    for (index, &value) in values.iter().enumerate() {
        let across = values.get(index + 1).filter(|_| (index + 1) % columns > 0);
        for &other in [across, values.get(index + columns)].into_iter().flatten() {
            match (is_suspect(value), is_suspect(other)) {
                (false, false) => ordinary.add(value - other),
                (true, true) => {}
                (is_first, _) => {
                    let suspect = if is_first { value } else { other };
                    let at = rims.iter().position(|(known, _)| *known == suspect).unwrap_or(rims.len());
                    rims.resize(rims.len().max(at + 1), (suspect, Step::default()));
                    rims[at].1.add(value - other);
                }
            }
        }
    }
    // With no rim to go by, a comparison with NaN fails, which keeps only the doubtful.
    let is_void = |value: f32| {
        let rim = rims.iter().find(|(known, _)| *known == value).map_or(f32::NAN, |(_, rim)| rim.mean());
        if is_doubtful {
            rim > value.abs() / 2.0 && rim > 10.0 * ordinary.mean()
        } else {
            rim.is_nan() || rim > value.abs() / 10.0
        }
    };
    blank(values, |value| is_suspect(value) && is_void(value));
}
