/** The absorption and the scattering of each named water, as `crate/src/render/optics.rs` has them. */
export const OPTICS = {
  ocean: [
    [0.31, 0.064, 0.032],
    [0.1, 0.11, 0.12],
  ],
  tropical: [
    [0.3, 0.058, 0.028],
    [0.09, 0.11, 0.13],
  ],
  coastal: [
    [0.35, 0.11, 0.13],
    [0.42, 0.48, 0.52],
  ],
  lake: [
    [0.42, 0.24, 0.42],
    [0.5, 0.55, 0.6],
  ],
  muddy: [
    [0.7, 0.95, 2.2],
    [17, 17, 17],
  ],
};
