// The benchmark's scenes for occlusion and for many water bodies.

const WAVES = { sea: [{ beaufort: 3 }] };
const LAKE_PITCH = 30;

/**
 * A sea of which a ridge hides the far part.
 * @param {string} occlusion
 */
export function behindRidge(occlusion) {
  const [columns, cell, corner] = [41, 8, -160];
  const heights = Array.from({ length: columns ** 2 }, (_, index) => {
    const [x, z] = [corner + cell * (index % columns), corner + cell * Math.floor(index / columns)];
    return Math.round(-8 + (22 + 4 * Math.sin(x / 17)) * Math.exp(-(((z + 40) / 14) ** 2)));
  });
  return {
    camera: { position: [0, 6, 10], target: [0, 4, -50] },
    render: { occlusion },
    terrain: { type: 'grid', origin: [corner, corner], cell, columns, heights },
    water: [{ waves: WAVES }],
  };
}

/**
 * The lake at one place of an 8 x 8 grid.
 * @param {number} index
 * @param {number} side
 */
function lake(index, side) {
  const [x, z] = [LAKE_PITCH * (index % 8) - 119, LAKE_PITCH * Math.floor(index / 8) - 119];
  const outline = [0, 1, 2, 3].map((corner) => [x + (corner % 3 ? side : 0), z + (corner > 1 ? side : 0)]);
  return { type: 'lake', outline, waves: WAVES };
}

/** @param {object[]} water */
const overlook = (water) => ({ camera: { position: [0, 90, 130], target: [0, 0, 10] }, water });

/** Each is one body, and then 64 that cover the same pixels. */
export const BODY_PAIRS = {
  lakes: [[lake(0, 8 * LAKE_PITCH)], Array.from({ length: 64 }, (_, index) => lake(index, LAKE_PITCH))].map(overlook),
  'lakes in an ocean': [0, 63].map((length) =>
    overlook([{ waves: WAVES }, ...Array.from({ length }, (_, index) => lake(index, 22))]),
  ),
};
