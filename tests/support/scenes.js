export const BEAUFORT = '/water/0/waves/sea/0/beaufort';

export const openSea = (beaufort = 4) => ({
  version: 1,
  water: [{ id: 'sea', type: 'ocean', waves: { system: 'spectral', sea: [{ beaufort, direction: 270 }] } }],
});

const SIDE = 41;
const CELL_M = 8;

/** A round island, 12 m high and 60 m in radius, on a bed that falls away at one in five. */
export const islandHeight = (x, z) => Number((12 - 0.2 * Math.hypot(x, z)).toFixed(2));

/** Has a use for every pipeline: two wave systems, land, surf and bodies. */
export const everything = () => ({
  version: 1,
  camera: { position: [-130, 25, 40], target: [-40, 0, 0] },
  terrain: {
    type: 'grid',
    origin: [-160, -160],
    cell: CELL_M,
    columns: SIDE,
    heights: Array.from({ length: SIDE * SIDE }, (_, index) =>
      islandHeight((index % SIDE) * CELL_M - 160, Math.floor(index / SIDE) * CELL_M - 160),
    ),
  },
  water: [
    openSea(4).water[0],
    {
      id: 'pond',
      type: 'lake',
      level: 9,
      outline: [
        [-45, -12],
        [-25, -12],
        [-25, 12],
        [-45, 12],
      ],
      waves: { system: 'legacy', waves: [{ wavelength: 4, amplitude: 0.05, steepness: 0.3 }] },
    },
  ],
  objects: [
    { id: 'crate', shape: { type: 'box', size: [2, 2, 2] }, material: 'pine', position: [-110, 1, 25] },
    { id: 'ingot', shape: { type: 'box', size: [1, 1, 1] }, material: 'steel', position: [-105, 1, 15] },
  ],
});

/** The island in a wind, with a sloop on a course, a motorboat, a moored buoy, a mole, a drop and a solitary wave. */
export const busyHarbour = () => ({
  ...everything(),
  version: 2,
  wind: { speed: 8, direction: 300 },
  objects: [
    {
      id: 'sloop',
      shape: { type: 'sailboat' },
      position: [-130, 0, 10],
      course: [
        [-150, 60],
        [-140, -40],
      ],
    },
    { id: 'launch', shape: { type: 'motorboat' }, position: [-120, 0, 30], motor: { throttle: 0.6 } },
    { id: 'buoy', position: [-125, 0, 20], sails: [{}], mooring: { anchor: [-125, -8, 20], length: 12, weight: 3 } },
    { id: 'mole', shape: { type: 'box', size: [4, 20, 50] }, position: [-105, -9, 0], fixed: true },
  ],
  disturbances: [
    { type: 'drop', position: [-118, 22], radius: 1, height: 0.3 },
    { type: 'solitary', position: [-155, 0], height: 1 },
  ],
});

/** Endless hills of noise, and the sea between them. */
export const archipelago = () => ({
  ...openSea(),
  camera: { position: [0, 90, 0], target: [200, 0, 0] },
  terrain: {
    type: 'graph',
    graph: {
      nodes: [
        { id: 'p', type: 'position' },
        { id: 'hills', type: 'fbm', inputs: { position: { from: 'p' }, frequency: 0.002, amplitude: 50 } },
        { id: 'out', type: 'output', inputs: { height: { from: 'hills' } } },
      ],
    },
  },
});

/** Adds a brook that runs down the west side of the round island. */
export function withRiver(scene) {
  const path = [-30, -50, -70].map((x) => ({ position: [x, Math.max(islandHeight(x, 25), 0), 25], width: 6 }));
  return { ...scene, water: [...scene.water, { id: 'brook', type: 'river', path }] };
}
