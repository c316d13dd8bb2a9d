//! Residuary resistance by the regression on the Delft Systematic Yacht Hull Series (Keuning and Katgert 2008).

use crate::Sections;

/// Their a0 to a7, at Froude numbers from 0.15 in steps of 0.05.
const COEFFICIENTS: [[f32; 8]; 13] = [
    [-0.0005, 0.0023, -0.0086, -0.0015, 0.0061, 0.0010, 0.0001, 0.0052],
    [-0.0003, 0.0059, -0.0064, 0.0070, 0.0014, 0.0013, 0.0005, -0.0020],
    [-0.0002, -0.0156, 0.0031, -0.0021, -0.0070, 0.0148, 0.0010, -0.0043],
    [-0.0009, 0.0016, 0.0337, -0.0285, -0.0367, 0.0218, 0.0015, -0.0172],
    [-0.0026, -0.0567, 0.0446, -0.1091, -0.0707, 0.0914, 0.0021, -0.0078],
    [-0.0064, -0.4034, -0.1250, 0.0273, -0.1341, 0.3578, 0.0045, 0.1115],
    [-0.0218, -0.5261, -0.2945, 0.2485, -0.2428, 0.6293, 0.0081, 0.2086],
    [-0.0388, -0.5986, -0.3038, 0.6033, -0.0430, 0.8332, 0.0106, 0.1336],
    [-0.0347, -0.4764, -0.2361, 0.8726, 0.4219, 0.8990, 0.0096, -0.2272],
    [-0.0361, 0.0037, -0.2960, 0.9661, 0.6123, 0.7534, 0.0100, -0.3352],
    [0.0008, 0.3728, -0.3667, 1.3957, 1.0343, 0.3230, 0.0072, -0.4632],
    [0.0108, -0.1238, -0.2026, 1.1282, 1.1836, 0.4973, 0.0038, -0.4477],
    [0.1023, 0.7726, 0.5040, 1.7867, 2.1934, -1.5479, -0.0115, -0.0977],
];

/// Over the hull's weight. Each of its ratios is held to the range of the series.
pub fn residuary(sections: &Sections, is_astern: bool, froude: f64) -> f64 {
    let (length, volume, beam, midship) = (sections.length, sections.volume(), sections.beam(), sections.midship());
    let [buoyancy, flotation] = sections.centers().map(|share| if is_astern { 1.0 - share } else { share });
    // A fin is no part of the canoe body's draft.
    let fullness = (midship / (beam * sections.draft)).clamp(0.65, 0.79);
    let ratios = [
        buoyancy.clamp(0.5, 0.58),
        (volume / (length * midship)).clamp(0.52, 0.6),
        (volume.powf(2.0 / 3.0) / sections.waterplane()).clamp(0.08, 0.26),
        (beam / length).clamp(0.17, 0.37),
        (buoyancy / flotation).clamp(0.92, 1.0),
        (beam * beam * fullness / midship).clamp(2.5, 19.0),
        fullness,
    ];
    let heaviness = (volume.cbrt() / length).clamp(0.12, 0.23);
    let at = |row: usize| {
        let [first, rest @ ..] = COEFFICIENTS[row].map(f64::from);
        (first + heaviness * rest.iter().zip(ratios).map(|(a, ratio)| a * ratio).sum::<f64>()).max(0.0)
    };
    let place = ((froude - 0.15) / 0.05).clamp(0.0, COEFFICIENTS.len() as f64 - 1.001);
    let between = at(place as usize) * (1.0 - place.fract()) + at(place as usize + 1) * place.fract();
    between * (froude / 0.15).min(1.0).powi(4)
}
