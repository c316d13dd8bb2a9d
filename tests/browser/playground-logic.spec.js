// The parts of the playground that need no browser: reading numbers, naming places, and following things through edits.
import { expect, test } from '@playwright/test';
import { spell } from '../../web/gauges/numbers.ts';
import { pointerAfter } from '../../web/playground/following.ts';
import { stormKeys } from '../../web/playground/import/storm-keys.ts';
import { layOut, withAnother } from '../../web/playground/panel/pontoon-layout.ts';
import { itemsOf, readingsOf } from '../../web/playground/shell/numbers.ts';
import { placesInWords } from '../../web/playground/shell/refusals.ts';

test('numbers are read as they are printed, and in doubt both ways', () => {
  const read = (text, locale = 'en') => readingsOf(text, { unit: 'kg', locale });
  const anywhere = {
    '1,234,567.5': 1234567.5,
    '1.234.567,5': 1234567.5,
    '184 500': 184500,
    '184\u202f500,25': 184500.25,
    "1'250": 1250,
    '20,25': 20.25,
    '0,125': 0.125,
    '1234,567': 1234.567,
    1.125: 1.125,
    '−.5': -0.5,
    '+1,5e3': 1500,
    ' 12.5 kg': 12.5,
  };
  for (const [text, value] of Object.entries(anywhere)) {
    for (const locale of ['en', 'de']) expect(read(text, locale), `${text} in ${locale}`).toEqual([value]);
  }
  for (const value of [184500, -1250, 0.125, 1.5e7]) expect(read(spell(value, 'kg'))).toEqual([value]);
  expect(read('1.250')).toEqual([1.25]);
  for (const text of ['184,500', '184.500']) expect(read(text, 'de')).toEqual([184500, 184.5]);
  for (const text of ['', '-', 'kg', 'e5', '5 t', '0x10', '1,2,3', '1 2', '1.2.3', 'Infinity', '1e999']) {
    expect(read(text), text).toEqual([]);
  }

  expect(itemsOf('1,500, 2,000')).toEqual(['1,500', '2,000']);
  expect(itemsOf('0,5\t0,25;3')).toEqual(['0,5', '0,25', '3']);
  expect(itemsOf('100,200,300')).toEqual(['100', '200', '300']);
  expect(itemsOf('[[1,2], [3,4]]')).toEqual(['1', '2', '3', '4']);
});

test('messages name places by their labels, and leave quoted text alone', () => {
  const scene = {
    water: [{ id: 'sea' }, { id: 'rill', path: [{}, {}] }],
    objects: [{ id: 'boat', position: [0, 0, 0] }],
    zones: [{ area: [0, 0, 1, 1] }],
    terrain: { graph: { parameters: [{ name: 'peakHeight' }] } },
  };
  const messages = {
    '/water/1/path/1/width must be from 1 m/s to 2': 'Width (rill, point 2) must be from 1 m/s to 2',
    '/objects/0/position/1 must be less': 'Position Y (boat) must be less',
    '/objects/0/centerOfMass/2 must be less': 'Centre of mass Z (boat) must be less',
    '/zones/0/area/2 must be more': 'Area east (zone 1) must be more',
    '/terrain/graph/parameters/0/value is odd': 'Peak height is odd',
    '/keyframes/numbers/0/keys/1 does not fit: /water/0/level must be less':
      'That key does not fit: Level (sea) must be less',
    'Could not load https://a.example/b/c (at /assets/a~1b.stl/url)':
      'Could not load https://a.example/b/c (at Address (a/b.stl))',
    '/objects/0/id repeats the id "/water/0 myBoat"': 'Name (boat) repeats the id "/water/0 myBoat"',
  };
  for (const [message, words] of Object.entries(messages)) expect(placesInWords(scene, message)).toBe(words);
});

test('a pointer follows its thing through a change of its list', () => {
  const follow = (before, after, pointer) => pointerAfter({ objects: before }, { objects: after }, pointer);
  const [a, b, small, large] = [{ id: 'a' }, { id: 'b', pontoons: [{ radius: 1 }] }, { mass: 1 }, { mass: 2 }];
  expect(follow([b], [a, b], '/objects/0/pontoons/0')).toBe('/objects/1/pontoons/0');
  expect(follow([a, b], [b], '/objects/0')).toBe(null);
  expect(follow([a, b], [{ id: 'renamed' }, b], '/objects/0')).toBe('/objects/0');
  expect(follow([b], [{ id: 'b' }], '/objects/0/pontoons/0')).toBe('/objects/0');
  expect(follow([large], [small, large], '/objects/0')).toBe('/objects/1');
  expect(follow([small, large], [{ ...large, id: 'object2' }], '/objects/1')).toBe('/objects/0');
  expect(follow([small, large], [large], '/objects/0')).toBe(null);
});

test('any number of pontoons balances its load, and those that were moved stay', () => {
  const bounds = [
    [-1, 0, -3],
    [1, 1, 3],
  ];
  const load = { volume: 1, center: [0.1, 0.5, 1], bounds };
  for (let count = 4; count <= 9; count++) {
    const balls = layOut(load, count).map(({ position, radius }) => ({
      position,
      holds: (2 / 3) * Math.PI * radius ** 3,
    }));
    const total = (of) => balls.reduce((sum, { position, holds }) => sum + holds * of(position), 0);
    expect([total(() => 1), total(([x]) => x), total(([, , z]) => z)]).toEqual(
      [1, 0.1, 1].map((it) => expect.closeTo(it, 1.5)),
    );
  }
  const moved = layOut(load, 2).with(0, { id: 'port', position: [-2, 0, 0], radius: 1 });
  expect(withAnother(load, moved).slice(0, 2)).toEqual(moved);
  expect(withAnother(load, layOut(load, 4).slice(1)).at(-1)).toEqual(layOut(load, 4)[0]);
});

test('a year of records fits in a track, with its peak, and its directions in their range', () => {
  const records = Array.from({ length: 8760 }, (_, hour) => ({
    time: new Date(3.6e6 * hour).toISOString(),
    height: hour === 4321 ? 9 : 2 + Math.sin(hour),
    period: 8,
    direction: hour % 360,
  }));
  const { height, direction } = stormKeys(records, 3600);
  expect(height.length).toBeLessThanOrEqual(1024);
  expect([height[0].time, height.at(-1).time]).toEqual([0, 3600]);
  expect(height).toContainEqual({ time: expect.closeTo((3600 * 4321) / 8759, 2), value: 9 });
  for (const [index, { time, value, easing }] of direction.slice(0, -1).entries()) {
    const next = direction[index + 1];
    expect(Math.abs(value) <= 720 && next.time > time).toBe(true);
    expect(easing === 'hold' || Math.abs(next.value - value) <= 180).toBe(true);
  }
});
