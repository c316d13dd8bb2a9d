//! From a raster of any size and cell to square cells that any device can hold.

use spindrift_model::Heights;

/// WebGPU's least limit for a texture.
const MAX_SIDE: f64 = 8192.0;
/// The side of the largest square, which takes 67 MB. A map of 8193 halves to it exactly.
const MAX_SQUARE_SIDE: f64 = 4097.0;
/// A small map whose cells are not square is cut finer, up to this side, so that its peaks keep their height.
const REFINED_SIDE: f64 = 1024.0;

pub fn to_square_cells(values: Vec<f32>, columns: usize, file_cell: [f64; 2]) -> Heights {
    let sides = [columns, values.len() / columns];
    let finer = file_cell[0].min(file_cell[1]);
    let spans = [0, 1].map(|axis| (sides[axis] - 1) as f64 * file_cell[axis] / finer);
    let is_square = (0..2).all(|axis| spans[axis] - ((sides[axis] - 1) as f64) < 0.01);
    let (longest, area) = (spans[0].max(spans[1]), spans[0] * spans[1]);
    let coarsening = (longest / (MAX_SIDE - 1.0)).max(area.sqrt() / (MAX_SQUARE_SIDE - 1.0));
    if is_square && coarsening <= 1.0 + 1e-5 {
        return Heights { columns: columns as u32, cell: file_cell[0], file_cell: file_cell[0], values };
    }
    let step = if coarsening > 1.0 { coarsening } else { 1.0 / (REFINED_SIDE / longest).floor().clamp(1.0, 4.0) };
    let [across, down] = [0, 1].map(|axis| {
        taps(sides[axis], ((spans[axis] / step).round() as usize).max(1) + 1, step * finer / file_cell[axis])
    });

    let (mut resampled, mut blended) = (Vec::with_capacity(across.len() * down.len()), vec![0.0; columns]);
    for (first_row, weights) in &down {
        blended.fill(0.0);
        for (row, weight) in values[first_row * columns..].chunks(columns).zip(weights) {
            blended.iter_mut().zip(row).for_each(|(sum, value)| *sum += weight * f64::from(*value));
        }
        resampled.extend(across.iter().map(|(first, weights)| {
            blended[*first..].iter().zip(weights).map(|(value, weight)| value * weight).sum::<f64>() as f32
        }));
    }
    Heights { columns: across.len() as u32, cell: step * finer, file_cell: file_cell[0], values: resampled }
}

/// For each new sample, `step` old ones apart about the same middle: the first old one that it draws on, and weights.
/// A tent as wide as the coarser spacing interpolates when enlarging, and leaves no aliases when reducing.
fn taps(old: usize, new: usize, step: f64) -> Vec<(usize, Vec<f64>)> {
    let last = (old - 1) as f64;
    let tap = |index: usize| {
        let at = (last / 2.0 + (index as f64 - (new - 1) as f64 / 2.0) * step).clamp(0.0, last);
        // It narrows toward an edge, where half a tent would bend a slope.
        let reach = step.min(at + 1.0).min(last - at + 1.0).max(1.0);
        let (first, end) = ((at - reach).max(0.0).ceil() as usize, (at + reach).min(last) as usize);
        let weights = (first..=end).map(|index| (reach - (index as f64 - at).abs()).max(0.0));
        let total: f64 = weights.clone().sum();
        (first, weights.map(|weight| weight / total).collect())
    };
    (0..new).map(tap).collect()
}
