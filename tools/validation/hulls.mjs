// The reference cases of hulls beside what the tests measured. Cases that differ only along an axis share a plot.

/**
 * @import { Case, Series } from './page.mjs'
 * @typedef {{ title: string, source: string, about: string, along: string, at: string | number }} Place
 */

/** @type {Record<string, string>} */
const QUANTITIES = {
  period: 'Period in seconds',
  damping_ratio: 'Damping over critical',
  heave: "Heave over the wave's amplitude",
  pitch: "Pitch over the wave's slope",
  roll: "Roll over the wave's slope",
  resistance: 'Resistance in kN',
  trim_deg: 'Trim in degrees',
};

/** @type {Record<string, (input: Case['input']) => Place>} */
const PLACES = {
  decay: ({ sphere, lifted }) => ({
    title: 'A floating sphere',
    source: 'IEA OES Task 10',
    about: `A sphere of radius ${sphere} m is lifted by ${lifted} m and let go.`,
    along: '',
    at: '',
  }),
  response: ({ sphere, box, heading, period }) => ({
    title: sphere ? 'A floating sphere' : 'A barge',
    source: sphere ? 'IEA OES Task 10' : 'Capytaine',
    about: sphere ? 'It floats in regular waves.' : `A box ${box[2]} m by ${box[0]} m floats in ${heading} seas.`,
    along: 'Wave period in seconds',
    at: period,
  }),
  tank: ({ length, froude, wavelength_over_length: at }) => ({
    title: 'A Wigley hull in head seas',
    source: 'Journée',
    about: `A model ${length} m long is held at a Froude number of ${froude} (Journée 1992).`,
    along: "Wavelength over the hull's length",
    at,
  }),
  resistance: ({ hull, length, froude }) => ({
    title: 'Resistance',
    source: hull === 'yacht' ? 'Delft series' : 'Michell',
    about:
      hull === 'yacht'
        ? `A yacht of ${length} m is towed. Its reference and our regression come from the same series of models.`
        : `A Wigley hull of ${length} m is towed. The reference is Michell's integral with the ITTC's friction.`,
    along: 'Froude number',
    at: froude,
  }),
  planing: ({ mass, deadrise_deg: deadrise, speed }) => ({
    title: 'Planing',
    source: 'Savitsky',
    about: `A prism of ${mass} kg with ${deadrise}° of deadrise is towed. Our lift is from Savitsky's (1964) equations too.`,
    along: 'Speed in m/s',
    at: speed,
  }),
};

/** @type {(cases: Case[], measured: Map<string, number>) => Series[]} */
export function hullSeries(cases, measured) {
  /** @type {Map<string, Series>} */
  const found = new Map();
  for (const { id, kind, input, expected, tolerance } of cases) {
    const place = PLACES[kind]?.(input);
    if (!place) throw new Error(`${id} is of a kind that has no plot.`);
    for (const [field, value] of Object.entries(expected)) {
      const [ours, unit] = [measured.get(`${id} ${field}`), field === 'resistance' ? 1000 : 1];
      if (ours === undefined) throw new Error(`No test measured ${field} of ${id}.`);
      const [key, quantity] = [place.about + field, QUANTITIES[field] ?? field];
      const series = found.get(key) ?? { ...place, name: `${id}-${field}`, quantity, points: [], verdict: '' };
      const allowed = (tolerance.abs + tolerance.rel * value) / unit;
      series.points.push({ label: String(place.at), expected: value / unit, ours: ours / unit, allowed });
      const worst = Math.max(...series.points.map((point) => Math.abs(point.ours - point.expected) / point.allowed));
      const name = field.replace('_deg', '').replace('_', ' ');
      found.set(key, {
        ...series,
        verdict: `The largest error in ${name} is ${Math.round(100 * worst)}% of what is allowed.`,
      });
    }
  }
  const titles = [...found.values()].map(({ title }) => title);
  return [...found.values()].sort((a, b) => titles.indexOf(a.title) - titles.indexOf(b.title));
}
