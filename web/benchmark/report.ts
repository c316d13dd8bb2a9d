// The figures as tables, for the page and as Markdown.
import { make } from '../element/dom.ts';
import type { Figures } from './measure.ts';

interface Table {
  caption: string;
  /** The first row and the first column are headings. */
  rows: string[][];
}

export interface Report {
  about: string[];
  scenes: Map<string, Figures>;
}

const brief = (value: number | undefined) => (value === undefined ? '' : String(Number(value.toPrecision(3))));
const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);

const COLUMNS: Record<string, (figures: Figures) => number | undefined> = {
  'GPU, ms': ({ gpuMs }) => sum(gpuMs.values()) || undefined,
  'Until done, ms': ({ waitMs }) => waitMs,
  'Main thread, ms': ({ mainThreadMs }) => mainThreadMs,
  'Start and compile, ms': ({ startMs }) => startMs,
  'Memory, MB': ({ gpuBytes }) => gpuBytes / 1e6,
  'Targets written, MB': ({ targetBytes }) => targetBytes / 1e6,
  Submissions: ({ submissions }) => submissions,
  Passes: ({ passes }) => passes,
  Dispatches: ({ dispatches }) => dispatches,
  Draws: ({ draws }) => draws,
  'Submissions in 60 steps': ({ stepSubmissions }) => stepSubmissions,
};

function tablesOf({ scenes }: Report): Table[] {
  const [names, all] = [[...scenes.keys()], [...scenes.values()]];
  const byScene = [...scenes].map(([name, figures]) => [
    name,
    ...Object.values(COLUMNS).map((read) => brief(read(figures))),
  ]);
  const passes = new Set(all.flatMap(({ gpuMs }) => [...gpuMs.keys()]));
  const byPass = [...passes].map((pass) => [pass, ...all.map(({ gpuMs }) => brief(gpuMs.get(pass)))]);
  return [
    { caption: 'A step and a frame', rows: [['Scene', ...Object.keys(COLUMNS)], ...byScene] },
    { caption: 'GPU time by pass, ms', rows: [['Pass', ...names], ...byPass] },
  ].filter(({ rows }) => rows.length > 1);
}

export function toElements(report: Report): HTMLElement[] {
  const tables = tablesOf(report).map(({ caption, rows }) => {
    const cell = (text: string, isHeading: boolean) => make(isHeading ? 'th' : 'td', { textContent: text });
    const lines = rows.map((row, down) =>
      make('tr', {}, ...row.map((text, across) => cell(text, down * across === 0))),
    );
    return make(
      'section',
      { tabIndex: 0, ariaLabel: caption },
      make('table', {}, make('caption', { textContent: caption }), ...lines),
    );
  });
  return [make('ul', {}, ...report.about.map((line) => make('li', { textContent: line }))), ...tables];
}

export function toMarkdown(report: Report): string {
  const tables = tablesOf(report).map(({ caption, rows: [headings = [], ...rows] }) => {
    const lines = [headings, headings.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`);
    return `${caption}\n\n${lines.join('\n')}`;
  });
  return `${[report.about.map((line) => `- ${line}`).join('\n'), ...tables].join('\n\n')}\n`;
}
