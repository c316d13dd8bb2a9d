// The reference cases of live water beside what the tests measured.

/**
 * @import { Case, Series } from './page.mjs'
 * @typedef {{ title: string, source: string, about: (input: Case['input']) => string, isByRms?: boolean }} Kind
 */

/** @param {Case['input']} input */
const waves = ({ wavelength, depth, direction }) =>
  `Waves ${wavelength} m long come from ${direction}° in ${depth} m of water.`;

/** @type {Record<string, Kind>} */
const KINDS = {
  breakwater: {
    title: 'Diffraction round a breakwater',
    source: 'Sommerfeld',
    about: (input) => `${waves(input)} A thin wall runs from the origin along +Z (Penney and Price 1952).`,
  },
  pile: {
    title: 'Scattering by a pile',
    source: 'MacCamy and Fuchs',
    about: (input) => `${waves(input)} The pile has a radius of ${input.radius} m (MacCamy and Fuchs 1954).`,
  },
  wall: {
    title: 'Standing waves',
    source: 'Theory',
    about: (input) => `${waves(input)} A cliff or a wall runs along the Z axis.`,
  },
  rings: {
    title: 'Rings from a drop',
    source: 'Cauchy and Poisson',
    about: ({ radius, depth, time }) =>
      `A hump of radius ${radius} m in ${depth} m of water, ${time} s after it was let go.`,
    isByRms: true,
  },
  beach: {
    title: 'Run-up on a beach',
    source: 'Laboratory',
    about: (input) =>
      `A solitary wave of ${input.height_over_depth} depths climbs a slope of 1 in 19.85 (Synolakis 1987).`,
  },
  island: {
    title: 'Run-up round an island',
    source: 'Laboratory',
    about: (input) =>
      `A solitary wave of ${input.height_over_depth} depths meets a cone (Briggs, Synolakis, Harkins and Green 1995).`,
  },
  shoal: {
    title: 'Focusing by a shoal',
    source: 'Laboratory',
    about: () => 'Waves of 1 s cross an elliptic shoal (Berkhoff, Booy and Radder 1982, as digitised for Basilisk).',
    isByRms: true,
  },
};

/** @type {Record<string, string>} */
const QUANTITIES = {
  gain: 'Amplitude over the incident one',
  share_of_height: "Height over the hump's",
  runup_over_depth: 'Run-up over depth',
};

/** @param {number[]} values */
const rms = (values) => Math.hypot(...values) / Math.sqrt(values.length);

/** @type {(cases: Case[], measured: Map<string, number>) => Series[]} */
export const liveWaterSeries = (cases, measured) =>
  cases.map(({ id, kind, input, expected, tolerance }) => {
    const [field, known] = [Object.keys(expected).find((name) => name in QUANTITIES), KINDS[kind]];
    if (!field || !known) throw new Error(`${id} is of a kind that has no plot.`);
    const values = typeof expected[field] === 'number' ? [['', expected[field]]] : Object.entries(expected[field]);
    const points = values.map(([key, value]) => {
      const ours = measured.get(`${id} ${field}${key && '/'}${key}`);
      if (ours === undefined) throw new Error(`No test measured ${field} ${key} of ${id}.`);
      const label = input.distances?.[key] ?? input.points?.[key].map(Math.round).join(', ') ?? key;
      return {
        label,
        expected: value,
        ours,
        allowed: known.isByRms ? 0 : tolerance.abs + tolerance.rel * Math.abs(value),
      };
    });
    const errors = points.map(
      ({ ours, expected }) => (ours - expected) / (tolerance.rel && !known.isByRms ? expected : 1),
    );
    const scale = tolerance.rel && known.isByRms ? rms(points.map(({ expected }) => expected)) : 1;
    const error = known.isByRms ? rms(errors) / scale : Math.max(...errors.map(Math.abs));
    const [got, allowed] = tolerance.rel
      ? [`${Math.round(100 * error)}%`, `${100 * tolerance.rel}%`]
      : [error.toFixed(2), tolerance.abs];
    const along = input.distances ? 'Distance in metres' : input.points ? 'x and z in metres' : '';
    const verdict = `The ${known.isByRms ? 'RMS' : 'largest'} error is ${got}, and ${allowed} is allowed.`;
    return { ...known, name: id, about: known.about(input), quantity: QUANTITIES[field] ?? '', along, points, verdict };
  });
