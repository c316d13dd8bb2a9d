// One HTML file that holds this view, the engine and the scene's files.
import { valueAt } from '../../ocean/pointer.ts';
import { makePoster } from '../../ocean/poster.ts';
import { make } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';
import { exportForm } from './form.ts';

const POSTER_WIDTH_PX = 960;
const SEA_SLIDERS = { beaufort: 'Wind force', windSpeed: 'Wind speed', height: 'Wave height', period: 'Wave period' };
const SKY_SLIDERS = { sunElevation: 'Sun height', sunAzimuth: 'Sun direction', clouds: 'Clouds' };

/** The pointer of each slider that this scene has a use for, by label. */
function usualSliders({ ocean, scene }: Workspace): Map<string, string> {
  const sliders = new Map<string, string>();
  const sea = `/water/${Math.max(0, ocean.resolved.firstOcean)}/waves/sea`;
  for (const [index, field] of ((valueAt(scene, sea) ?? []) as object[]).entries()) {
    for (const [key, label] of Object.entries(SEA_SLIDERS)) {
      if (key in field && !sliders.has(label)) sliders.set(label, `${sea}/${index}/${key}`);
    }
  }
  for (const [key, label] of Object.entries(scene.sky?.environment ? {} : SKY_SLIDERS))
    sliders.set(label, `/sky/${key}`);
  return new Map([...sliders].filter(([, pointer]) => ocean.getKeyed(pointer) === undefined));
}

export function pageForm(workspace: Workspace): HTMLElement {
  const { ocean } = workspace;
  const checkbox = (checked = false) => make('input', { type: 'checkbox', checked });
  const sliders = [...usualSliders(workspace)].map(([label, pointer]) => ({ label, pointer, box: checkbox() }));
  const [controls, more] = [checkbox(true), make('input', { placeholder: '/sky/haze;label=Haze', spellcheck: false })];
  return exportForm(workspace, {
    about: 'One file that shows this scene, live, as it is now. It works from disk, on any host and with no network.',
    fields: {
      'Readers can look around': controls,
      ...Object.fromEntries(sliders.map(({ label, box }) => [`Slider: ${label.toLowerCase()}`, box])),
      'Other sliders': more,
    },
    thing: 'page',
    async produce({ report }) {
      const { checkExposed, makePage } = await import('../../standalone/page.ts');
      const chosen = sliders.filter(({ box }) => box.checked).map(({ label, pointer }) => `${pointer};label=${label}`);
      const [expose, scene] = [[...chosen, more.value.trim()].filter(Boolean).join(','), await ocean.snapshot()];
      checkExposed(scene, expose);
      const poster = await makePoster(ocean, POSTER_WIDTH_PX);
      report(0.5);
      const page = await makePage(scene, ocean.assetSource, { controls: controls.checked, expose, poster });
      return { contents: new Blob([page], { type: 'text/html' }), ending: '.html' };
    },
  });
}
