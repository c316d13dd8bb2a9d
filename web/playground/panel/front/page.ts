// What the panel opens on: large controls for the wind, the swell and the sun, and a way to add things.
import { SKY_DEFAULTS } from '../../../generated/defaults.ts';
import { addMenuButton } from '../../add-object.ts';
import { button, make } from '../../shell/dom.ts';
import { withKeyed } from '../../time/keyed.ts';
import type { Editor, Page } from '../editor.ts';
import { type Slider, slider } from '../slider.ts';
import { dial } from './dial.ts';
import { type Edit, MIN_SWELL_PERIOD, speedAt, Weather } from './weather.ts';

const FORCES = [
  'calm',
  'light air',
  'light breeze',
  'gentle breeze',
  'moderate breeze',
  'fresh breeze',
  'strong breeze',
  'near gale',
  'gale',
  'strong gale',
  'storm',
  'violent storm',
  'hurricane',
];
/** Each with the sun's height, in degrees, up to which it lasts. */
const LIGHTS = Object.entries({ night: -10, twilight: -1, sunset: 5, 'golden hour': 14, day: Infinity });
const LEVEL_REACH_M = 25;

const short = (value: number) => Number(value.toFixed(1));

interface Reading extends Slider {
  help: string;
  text(): string;
}

function reading(editor: Editor, size: 'large' | 'small', options: Reading): HTMLElement {
  const input = slider(editor, options);
  const value = make('span', { className: 'value', ariaHidden: 'true' });
  const caption = make('span', { ariaHidden: 'true' }, options.label);
  const element = make('div', { className: size }, caption, value, input);
  element.dataset.help = input.ariaDescription = options.help;
  editor.onRefresh(() => {
    value.textContent = input.ariaValueText = options.text();
  });
  return element;
}

const card = (...parts: HTMLElement[]) => make('div', { className: 'card' }, ...parts);

function windCard(editor: Editor, weather: () => Weather): HTMLElement {
  /** The wind that objects feel goes along with the sea. */
  function blow(key: 'speed' | 'direction', value: number, sea: Edit) {
    const felt: Edit = editor.workspace.scene.wind
      ? [`/wind/${key}`, value]
      : ['/wind', { ...weather().wind, [key]: value }];
    editor.set(...sea);
    editor.set(...felt);
  }
  return card(
    reading(editor, 'large', {
      label: 'Wind',
      help: 'The force on the Beaufort scale. Wind raises short, steep waves, and whitecaps from force 3 or 4. It pushes objects too.',
      range: [0, 12],
      step: 0.1,
      read: () => short(weather().force),
      text: () => `Force ${short(weather().force)}, ${FORCES[Math.round(weather().force)]}`,
      write: (force) => blow('speed', speedAt(force), weather().withForce(force)),
    }),
    dial(editor, {
      label: 'Wind direction',
      help: 'Where the wind comes from.',
      mark: 'wind',
      read: () => weather().windDirection,
      write: (degrees) => blow('direction', degrees, weather().withWindDirection(degrees)),
    }),
  );
}

function swellCard(editor: Editor, weather: () => Weather): HTMLElement {
  return card(
    reading(editor, 'large', {
      label: 'Swell',
      help: 'The height of long, smooth waves from a distant storm. They are what makes surf.',
      range: [0, 8],
      step: 0.1,
      read: () => short(weather().swell.height),
      text: () => (weather().swell.height ? `${short(weather().swell.height)} m` : 'None'),
      write: (height) => editor.set(...weather().withSwell('height', height)),
    }),
    dial(editor, {
      label: 'Swell direction',
      help: 'Where the swell comes from.',
      mark: 'swell',
      read: () => weather().swell.direction,
      write: (degrees) => editor.set(...weather().withSwell('direction', degrees)),
    }),
    reading(editor, 'small', {
      label: 'Period',
      help: 'The time from one crest of the swell to the next.',
      range: [MIN_SWELL_PERIOD, 20],
      step: 0.1,
      read: () => short(weather().swell.period),
      text: () => `${short(weather().swell.period)} s`,
      write: (period) => editor.set(...weather().withSwell('period', period)),
    }),
  );
}

function sunCard(editor: Editor): HTMLElement {
  const sky = (key: keyof typeof SKY_DEFAULTS) => ({
    read: () => withKeyed(editor.workspace, `/sky/${key}`, editor.workspace.scene.sky?.[key] ?? SKY_DEFAULTS[key]),
    write: (value: number) => editor.set(`/sky/${key}`, value),
  });
  const [height, clouds] = [sky('sunElevation'), sky('clouds')];
  const sun = reading(editor, 'large', {
    label: 'Sun',
    help: 'The height of the sun above the horizon.',
    range: [-20, 90],
    step: 0.5,
    ...height,
    text: () => `${short(height.read())}°, ${LIGHTS.find(([, top]) => height.read() <= top)?.[0]}`,
  });
  sun.classList.add('daylight');
  return card(
    sun,
    dial(editor, { label: 'Sun direction', help: 'Where the sun stands.', mark: 'sun', ...sky('sunAzimuth') }),
    reading(editor, 'small', {
      label: 'Clouds',
      help: 'The share of the sky that cloud covers.',
      range: [0, 1],
      step: 0.01,
      ...clouds,
      text: () => `${Math.round(100 * clouds.read())}%`,
    }),
  );
}

/** A panorama has its own sun and clouds. */
function panoramaCard(editor: Editor): HTMLElement {
  const back = button('Use the computed sky', () => editor.set('/sky/environment', undefined));
  return make('div', { className: 'note' }, make('p', { className: 'hint' }, 'The sky is a panorama.'), back);
}

/** For a scene whose waves are set by hand, made by a graph or absent. */
function noWeatherCard(editor: Editor): HTMLElement {
  const { workspace } = editor;
  const still = () => (workspace.scene.water ?? []).findIndex(({ type }) => type !== 'river');
  editor.dependsOn(still);
  const [text, label, act] =
    still() < 0
      ? ['There is no sea for the wind to blow on.', 'Add an ocean', () => editor.set('/water/-', { type: 'ocean' })]
      : [
          'The waves in this scene do not follow the weather.',
          'Use wind and swell',
          () => editor.set(`/water/${still()}/waves/system`, 'spectral'),
        ];
  return make('div', { className: 'note' }, make('p', { className: 'hint' }, text), button(label, act));
}

/** On a heightmap, the sea's level is the first thing to choose. It may be kilometres up, so the slider follows it. */
function levelCard(editor: Editor): HTMLElement[] {
  const { workspace } = editor;
  const flooding = () => (workspace.scene.terrain?.type === 'heightmap' ? workspace.ocean.resolved.firstOcean : -1);
  editor.dependsOn(flooding);
  if (flooding() < 0) return [];
  const own = () => workspace.ocean.resolved.seaLevel;
  const read = () => withKeyed(workspace, `/water/${flooding()}/level`, own());
  const middle = Math.round(own());
  editor.dependsOn(() => Math.abs(own() - middle) <= LEVEL_REACH_M);
  const level = reading(editor, 'large', {
    label: 'Water level',
    help: 'The height of the still sea on the land.',
    range: [middle - LEVEL_REACH_M, middle + LEVEL_REACH_M],
    step: 0.1,
    read,
    text: () => `${short(read())} m`,
    write: (value) => editor.set(`/water/${flooding()}/level`, value),
  });
  return [card(level)];
}

export const frontPage: Page = (body, editor) => {
  const weather = () => Weather.of(editor.workspace.scene, (pointer) => withKeyed(editor.workspace, pointer, {}));
  editor.dependsOn(() => weather()?.hasMeasured);
  if (weather()?.hasMeasured) {
    body.append(make('p', { className: 'note hint' }, 'This sea is a measured spectrum. Wind and swell add to it.'));
  }
  const hasPanorama = () => Boolean(editor.workspace.scene.sky?.environment);
  editor.dependsOn(hasPanorama);
  const sure = weather as () => Weather;
  body.append(
    ...(weather() ? [windCard(editor, sure), swellCard(editor, sure)] : [noWeatherCard(editor)]),
    hasPanorama() ? panoramaCard(editor) : sunCard(editor),
    ...levelCard(editor),
    addMenuButton(),
  );
};
