// Correcting a mesh's size, its attitude and its weight.
import { describeWaters } from '../../gauges/engine.ts';
import { DEGREE } from '../../gauges/numbers.ts';
import type { MeshUnits } from '../../index.ts';
import type { Hull } from '../../ocean/hull/hull.ts';
import { SEA_WATER } from '../../ocean/hull/loading.ts';
import { Hydrostatics } from '../instruments/hull/hydrostatics.ts';
import { button, make } from '../shell/dom.ts';
import { showIn } from '../shell/focus.ts';
import { sceneNumber } from '../shell/number-entry.ts';
import { choice, describeSize, type Review, type Reviewing, rounded, row } from './controls.ts';
import { Refit } from './refit.ts';

const UNITS = { m: 'Metres', cm: 'Centimetres', mm: 'Millimetres', in: 'Inches', ft: 'Feet' };
const METRES = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048 };
const AXES = Object.entries({ x: 'X', y: 'Y', z: 'Z', '-x': '−X', '-y': '−Y', '-z': '−Z' });
/** Less heel or trim than this is level to the eye. */
const LEVEL = 1 * DEGREE;

/** How it will lie in still water, and its draft when upright. */
function appraise(hull: Hull, density: number): { verdict: string; draft?: number } {
  const hydrostatics = new Hydrostatics(hull, density);
  if (!hydrostatics.floats) return { verdict: 'It is too heavy, and will sink.' };
  const [upright, { heel, trim }] = [hydrostatics.at(0), hydrostatics.atRest()];
  const { gm } = hydrostatics.stability(upright, 9.81);
  const lean = Math.max(Math.abs(heel), Math.abs(trim));
  const pose =
    lean < LEVEL
      ? `floats upright, with a GM of ${rounded(gm, 2)} m`
      : `will lie over at ${Math.round(lean / DEGREE)}°`;
  return {
    verdict: hydrostatics.isSwamped ? 'It is too heavy, and will be swamped.' : `It ${pose}.`,
    draft: upright.draft,
  };
}

export function reviewMesh({ workspace, result: { id = '', notes, otherUnits }, correct }: Reviewing): Review {
  const refit = new Refit(workspace, id);
  const first = refit.find();
  const labels = { length: 'Longest side' };
  const change = (changes: object) => correct(() => refit.reshape(changes), labels);
  const setUnits = (units: string) => change({ units, length: undefined });

  const firstUnits = first?.shape.units as MeshUnits;
  const sizes = (otherUnits ? [firstUnits, otherUnits] : []).map((units) => {
    const metres = ((first?.length ?? 0) * METRES[units]) / METRES[firstUnits];
    return button(`In ${UNITS[units].toLowerCase()}: ${rounded(metres, 3)} m`, () => setUnits(units), { value: units });
  });
  const units = choice(Object.entries(UNITS), setUnits);
  const length = sceneNumber('m', (length) => change({ length }));
  /** An axis cannot be both, so the bow gives way. */
  const isInLine = (axis: string, other: string) => axis.at(-1) === other.at(-1);
  const up = choice(AXES, (up) => change({ up, ...(isInLine(up, bow.value) && { bow: undefined }) }));
  const bow = choice([['', 'Not turned'], ...AXES], (bow) => change({ bow: bow || undefined }));
  const mirror = make('input', { type: 'checkbox', onchange: () => change({ mirror: mirror.checked || undefined }) });

  /** Of the object as `weighed` spells it. */
  let figures: { weighed: string; hull: Hull; verdict: string; draft?: number } | undefined;
  const verdict = make('p');
  const mass = sceneNumber('kg', (kilograms) => correct(() => refit.setMass(kilograms)));
  const draft = sceneNumber('m', (metres) =>
    correct(() => (metres === undefined ? refit.loadAsBoat() : refit.setDraft(metres)), {
      mass: 'The mass for that draft',
    }),
  );
  const kg = sceneNumber('m', (metres) => correct(() => refit.setCenter(metres, figures?.hull.center ?? [0, 0, 0])));

  return {
    controls: [
      make('div', { className: 'buttons', role: 'group', ariaLabel: 'Likely sizes', hidden: !otherUnits }, ...sizes),
      row('Units of the file', units),
      row('Longest side (m)', length),
      row('Axis that points up', up),
      row('Axis toward the bow', bow),
      row('Mirror a half hull', mirror),
      make('h3', {}, 'Weight'),
      verdict,
      row('Mass (kg)', mass),
      row('Draft (m)', draft),
      row('Centre over keel (m)', kg),
      make(
        'div',
        { className: 'buttons' },
        button('Load it as a boat', () => correct(refit.loadAsBoat)),
      ),
    ],
    show() {
      const now = refit.find();
      if (!now) return undefined;
      const { shape, object } = now;
      units.value = shape.units ?? '';
      up.value = shape.up ?? '';
      bow.value = shape.bow ?? '';
      for (const option of bow.options) option.disabled = isInLine(option.value, up.value);
      mirror.checked = Boolean(shape.mirror);
      for (const size of sizes) size.ariaPressed = String(size.value === shape.units && !shape.length);
      showIn(length, rounded(now.length));

      // Other edits come many times a second, and finding a hull's holds is slow.
      const weighed = JSON.stringify({ ...object, position: 0, rotation: 0 });
      if (figures?.weighed !== weighed) {
        const hull = refit.hull(now);
        figures = { weighed, hull, ...appraise(hull, describeWaters(workspace.ocean)[0]?.density ?? SEA_WATER) };
      }
      verdict.textContent = figures.verdict;
      showIn(mass, rounded(object.mass ?? figures.hull.mass));
      showIn(draft, figures.draft === undefined ? '' : rounded(figures.draft, 3));
      showIn(kg, rounded(figures.hull.center[1] - now.bounds[0][1], 3));
      const isCorrected = weighed !== JSON.stringify({ ...first?.object, position: 0, rotation: 0 });
      return { summary: `${id} is ${describeSize(now.size)}`, notes, isCorrected };
    },
  };
}
