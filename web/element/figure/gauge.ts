// The height of the water at one place, plotted up to the present, and a pin that shows the place.

import { describeWaters } from '../../gauges/engine.ts';
import { type Gauge, Recorder } from '../../gauges/recorder.ts';
import { SAMPLES_SHOWN, Trace } from '../../gauges/trace.ts';
import type { Ocean } from '../../ocean/ocean.ts';
import type { GroundPoint, Vector } from '../../ocean/types.ts';
import { make } from '../dom.ts';
import { coalesced, mistake, numbersIn, type Place } from './part.ts';
import { showPins } from './pins.ts';

const PLOT_HEIGHT_PX = 130;

function findGauge(ocean: Ocean, name: string): Gauge {
  const { gauges } = ocean.resolved;
  const position = numbersIn(name, 2) as GroundPoint | undefined;
  const gauge = gauges.find(({ id }) => id === name) ?? (position && { id: 'Gauge', position });
  if (gauge) return gauge;
  const known = gauges.length > 0 ? `The scene has: ${gauges.map(({ id }) => id).join(', ')}.` : 'The scene has none.';
  throw mistake(`The gauge "${name}" is neither "x z" nor the id of a gauge. ${known}`);
}

export async function showGauge(place: Place, name: string): Promise<void> {
  const { ocean, box, signal } = place;
  if (signal.aborted) return;
  let gauge = findGauge(ocean, name);
  // The plot starts full, also when paused. Only a sea that follows keyframes has a past that cannot be worked out.
  const recorder = new Recorder(ocean, signal, ocean.resolved.hasKeyedSurface ? 0 : SAMPLES_SHOWN);
  recorder.addEventListener('error', (event) => place.complain((event as CustomEvent).detail), { once: true });

  const holder = box.appendChild(make('div', { part: 'plot' }));
  const colors = () => {
    const { color, caretColor, outlineColor } = getComputedStyle(holder);
    return { ink: color, line: caretColor, grid: outlineColor };
  };
  const trace = new Trace(holder, signal, PLOT_HEIGHT_PX, colors);
  const draw = () => recorder.records[0] && trace.show(recorder, recorder.records[0], ocean.time);
  holder.addEventListener('transitionend', draw, { signal });

  let foot: Vector | undefined;
  let isMoved = true;
  const placePin = showPins(place, [{ content: gauge.id, where: () => foot }]);
  const onEdit = () => {
    isMoved = true;
  };
  ocean.addEventListener('change', onEdit, { signal });

  let drawn: unknown[] = [];
  const keepUp = coalesced(async () => {
    const wasMoved = isMoved;
    isMoved = false;
    if (wasMoved) gauge = findGauge(ocean, name);
    recorder.setGauges([gauge]);
    await recorder.settled();
    const [record] = recorder.records;
    if (signal.aborted || !record?.heights.length) return;
    if (record.water < 0) throw mistake(`The gauge "${name}" stands on dry land.`);
    if (wasMoved || !foot) {
      const [x, z] = gauge.position;
      foot = [x, describeWaters(ocean)[record.water]?.level ?? record.heights[0] ?? 0, z];
      placePin();
    }
    const end = recorder.timeOf(recorder.length);
    if (drawn[0] !== record || drawn[1] !== end) draw();
    drawn = [record, end];
  }, place);
  // With frames, so that it rests when the picture does.
  ocean.addEventListener('frame', keepUp, { signal });
  await keepUp();
}
