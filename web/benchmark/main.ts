// benchmark.html: the presets, timed on the visitor's own device.
import { presetNames, type QualityLevel } from '../index.ts';
import { requestAdapter } from '../ocean/adapter.ts';
import { describeError } from '../ocean/errors.ts';
import { measure, type Settings } from './measure.ts';
import { type Report, toElements, toMarkdown } from './report.ts';
import sea from './sea.json?raw';

const SCENES = new Map([['benchmark sea', sea], ...presetNames.map((name) => [name, name] as const)]);

const find = <Found extends HTMLElement = HTMLButtonElement>(selector: string) =>
  document.querySelector(selector) as Found;
const [form, status, shown] = [find<HTMLFormElement>('form'), find('[role=status]'), find('#report')];
const [run, stop, copy] = [find('[type=submit]'), find('[name=stop]'), find('[name=copy]')];

async function describeDevice({ quality, width, height, frames }: Settings): Promise<string[]> {
  const { info, features } = await requestAdapter();
  const name = [info.vendor, info.architecture, info.device, info.description].filter(Boolean).join(' ');
  return [
    `GPU: ${name || 'not named by the browser'}${info.isFallbackAdapter ? ', in software' : ''}`,
    `Browser: ${navigator.userAgent}`,
    `${width}x${height} at ${quality}, as the mean of ${frames} frames`,
    ...(features.has('timestamp-query') ? [] : ['This browser has no timestamps, so it cannot give GPU times.']),
  ];
}

async function runAll(names: string[], settings: Settings, signal: AbortSignal): Promise<void> {
  const report: Report = { about: await describeDevice(settings), scenes: new Map() };
  const copied = () => 'The report is copied, as Markdown.';
  copy.onclick = async () => {
    status.textContent = await navigator.clipboard.writeText(toMarkdown(report)).then(copied, describeError);
  };
  for (const [index, name] of names.entries()) {
    status.textContent = `Measuring ${name}, ${index + 1} of ${names.length}…`;
    try {
      report.scenes.set(name, await measure(SCENES.get(name) ?? name, settings, signal));
    } catch (error) {
      if (signal.aborted) return;
      report.about.push(`${name} failed: ${describeError(error)}`);
    }
    shown.replaceChildren(...toElements(report));
    copy.disabled = false;
  }
}

find<HTMLSelectElement>('[name=scene]').append(...[...SCENES.keys()].map((name) => new Option(name)));
form.onsubmit = async (event) => {
  event.preventDefault();
  const [fields, stopping] = [new FormData(form), new AbortController()];
  const [scene, number] = [String(fields.get('scene')), (name: string) => Number(fields.get(name))];
  const quality = fields.get('quality') as QualityLevel;
  const settings = { quality, width: number('width'), height: number('height'), frames: number('frames') };
  stop.onclick = () => stopping.abort();
  [run.disabled, stop.disabled] = [true, false];
  const ended = () => (stopping.signal.aborted ? 'Stopped.' : 'Done.');
  status.textContent = await runAll(scene ? [scene] : [...SCENES.keys()], settings, stopping.signal).then(
    ended,
    describeError,
  );
  [run.disabled, stop.disabled] = [false, true];
};
