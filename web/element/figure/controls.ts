// A control for each exposed parameter. It holds no state: it edits the scene, and shows what the scene holds.

import type { Scene } from '../../generated/scene.d.ts';
import type { Ocean } from '../../ocean/ocean.ts';
import { needsWholeEngine } from '../../ocean/wasm.ts';
import { toLabel } from '../../ocean/words.ts';
import { make } from '../dom.ts';
import { type Exposed, parseExposed, rangeOf, splitExposed } from './exposed.ts';
import { findParameter, type Parameter } from './parameter.ts';
import { coalesced, mistake, type Place } from './part.ts';

const AUTOMATIC = 'Auto';

interface Input {
  element: HTMLInputElement | HTMLSelectElement;
  readout?: HTMLElement;
  /** Some of the values that it can give. */
  samples: unknown[];
  read(): unknown;
  show(value: unknown): void;
}

function slider(exposed: Exposed, parameter: Parameter): Input {
  const { min, max, step } = rangeOf(exposed, parameter);
  const element = make('input', { type: 'range', part: 'slider', min: `${min}`, max: `${max}`, step: `${step}` });
  // The slider speaks its own value.
  const readout = make('span', { part: 'value', ariaHidden: 'true' });
  const unit = parameter.schema['x-unit'] ?? '';
  const digits = Math.min(10, Math.max(...[min, step].map((number) => `${number}`.split('.')[1]?.length ?? 0)));
  const figures = new Intl.NumberFormat('en', { minimumFractionDigits: digits, maximumFractionDigits: digits + 2 });
  function show(value: unknown) {
    const isSet = typeof value === 'number';
    element.valueAsNumber = isSet ? value : (min + max) / 2;
    element.style.setProperty('--share', `${(element.valueAsNumber - min) / (max - min)}`);
    element.classList.toggle('automatic', !isSet);
    const text = isSet ? `${figures.format(value)}${unit === '°' ? '' : ' '}${unit}`.trim() : AUTOMATIC;
    readout.textContent = element.ariaValueText = text;
  }
  return { element, readout, samples: [min, Math.ceil((min + max) / 2), max], show, read: () => element.valueAsNumber };
}

function checkbox(): Input {
  const element = make('input', { type: 'checkbox', part: 'checkbox' });
  const show = (value: unknown) => Object.assign(element, { checked: !!value, indeterminate: value === undefined });
  return { element, samples: [true, false], show, read: () => element.checked };
}

function choice({ schema }: Parameter): Input {
  const options = (schema.enum ?? []).map((name) => new Option(toLabel(name), name));
  const element = make(
    'select',
    { part: 'select' },
    ...(schema.default ? [] : [new Option(AUTOMATIC, '')]),
    ...options,
  );
  const show = (value: unknown) => Object.assign(element, { value: value ?? '' });
  return { element, samples: schema.enum ?? [], show, read: () => element.value || undefined };
}

/** The schema knows each field alone. Whether this scene lets it change, only the engine can tell. */
function checkSettable(ocean: Ocean, pointer: string, { value, edit }: Parameter, samples: unknown[]): void {
  const refuse = (why: string) => mistake(`Cannot expose "${pointer}": ${why}`, pointer);
  if (ocean.getKeyed(pointer) !== undefined) throw refuse('its keyframes would overrule the control.');
  let cause: string | undefined;
  for (const sample of samples.filter((one) => one !== value)) {
    const [draft, [place, to]] = [ocean.engine.draft(), edit(sample)];
    try {
      draft.set(place, JSON.stringify(to));
      return;
    } catch (refusal) {
      if (needsWholeEngine(refusal)) return;
      cause ??= (refusal as { message: string }).message;
    } finally {
      draft.free();
    }
  }
  if (cause) throw refuse(cause);
}

/** Returns what makes it show a scene. */
function addControl(place: Place, exposed: Exposed, scene: Scene): (scene: Scene) => void {
  const { ocean, box, complain } = place;
  let parameter = findParameter(scene, exposed.pointer);
  const { schema } = parameter;
  const input = schema.enum ? choice(parameter) : schema.type === 'boolean' ? checkbox() : slider(exposed, parameter);
  checkSettable(ocean, exposed.pointer, parameter, input.samples);
  const name = make('span', { part: 'name' }, exposed.label || parameter.label);
  box.append(make('label', { part: 'control' }, name, input.element, input.readout ?? ''));
  input.show(parameter.value);

  let wanted: unknown;
  let editsAhead = 0;
  let withdraw: (() => void) | undefined;
  const send = coalesced(async () => {
    withdraw?.();
    ocean.set(...parameter.edit(wanted)).catch((error) => {
      withdraw?.();
      withdraw = complain(error);
    });
    // Not the edit itself, which waits for a bake that the next edit would replace.
    await ocean.idle();
  }, place);
  input.element.addEventListener('input', async () => {
    wanted = input.read();
    input.show(wanted);
    editsAhead++;
    await send();
    if (--editsAhead === 0) input.show(parameter.value);
  });

  return (edited) => {
    try {
      parameter = findParameter(edited, exposed.pointer);
      input.element.disabled = false;
      // During a drag the scene lags behind the hand.
      if (editsAhead === 0) input.show(parameter.value);
    } catch {
      input.element.disabled = true; // An edit took away what it belongs to.
    }
  };
}

export function showControls(place: Place, list: string): void {
  const { ocean, signal, complain } = place;
  if (signal.aborted) return;
  const scene = ocean.getScene({ data: false });
  const controls = splitExposed(list).flatMap((item) => {
    try {
      return addControl(place, parseExposed(item), scene);
    } catch (error) {
      complain(error);
      return [];
    }
  });
  const refresh = () => {
    const edited = ocean.getScene({ data: false });
    for (const show of controls) show(edited);
  };
  ocean.addEventListener('change', refresh, { signal });
}
