// The sheet of an object's motion.
import { mean, spell } from '../../../gauges/numbers.ts';
import { COLORS, Plot } from '../../../gauges/plot.ts';
import { notice } from '../../../pages/notice.ts';
import { paced } from '../../shell/paced.ts';
import { action, type Bench, buttons, hint, saveCsv, Table } from '../parts.ts';
import { type Motion, trackMotion } from './motion.ts';
import { followSubject } from './subject.ts';

const SHOWN_S = 20;
/** An hour. */
const KEPT = 72_000;
/** A longer silence means that the time was set. */
const LONGEST_GAP_S = 0.06;
const CHANNELS = [
  { key: 'heave', name: 'Heave', unit: 'm' },
  { key: 'draft', name: 'Draft', unit: 'm' },
  { key: 'roll', name: 'Roll', unit: '°' },
  { key: 'pitch', name: 'Pitch', unit: '°' },
] as const;

export function mount(bench: Bench): void {
  const { ocean, signal } = bench;
  let [motions, name]: [Motion[], string] = [[], ''];
  const restart = () => {
    motions = [];
    update();
  };
  function take(news: Motion[]) {
    for (const motion of news) {
      const gap = motion.time - (motions.at(-1)?.time ?? motion.time - LONGEST_GAP_S / 2);
      if (gap <= 0 || gap > LONGEST_GAP_S) motions = [];
      motions.push(motion);
    }
    motions.splice(0, motions.length - KEPT);
    update();
  }
  const content = followSubject(bench, (subject, life) => {
    name = subject.bodyId;
    restart();
    trackMotion(ocean, subject, take, notice.error, life);
  });

  const plots = [CHANNELS.slice(0, 2), CHANNELS.slice(2)].map((channels) => {
    const lines = channels.map(({ name }, index) => ({
      label: name,
      color: index ? COLORS.second : COLORS.first,
      isDashed: index > 0,
    }));
    const [y, leastSpan] = channels[0]?.unit === 'm' ? ['Height (m)', 0.02] : ['Angle (°)', 1];
    return { channels, plot: new Plot(content, { x: 'Time (s)', y, lines, leastSpan }, signal) };
  });
  const table = new Table('Motion', ['Figure', 'Now', 'Least', 'Most', 'Deviation']);
  const status = hint();
  const save = action('Export CSV', () => {
    const header = ['time (s)', ...CHANNELS.map(({ key, unit }) => `${name} ${key} (${unit})`)];
    saveCsv(
      'motion',
      header,
      motions.map((motion) => [motion.time, ...CHANNELS.map(({ key }) => motion[key])]),
    );
  });
  content.append(table.element, status, buttons(save, action('Clear', restart)));

  function show() {
    const end = motions.at(-1)?.time ?? ocean.time;
    const start = Math.max(end - SHOWN_S, motions[0]?.time ?? end);
    const shown = motions.slice(motions.findLastIndex(({ time }) => time < start) + 1);
    const column = (key: keyof Motion) => shown.map((motion) => motion[key]);
    for (const { channels, plot } of plots) {
      const text = `${channels.map(({ name }) => name).join(' and ')} against time. The table has their figures.`;
      plot.show({
        columns: [column('time'), ...channels.map(({ key }) => column(key))],
        x: [start, start + SHOWN_S],
        text,
      });
    }
    const row = ({ key, name, unit }: (typeof CHANNELS)[number]) => {
      const values = column(key);
      const middle = mean(values);
      const deviation = values.length > 0 ? Math.sqrt(mean(values.map((value) => (value - middle) ** 2))) : undefined;
      return [
        name,
        ...[values.at(-1), Math.min(...values), Math.max(...values), deviation].map((value) => spell(value, unit)),
      ];
    };
    table.show(CHANNELS.map(row));
    const recorded = `${Math.round(end - (motions[0]?.time ?? end))} s recorded. Roll is positive to starboard, and pitch with the bow up.`;
    status.textContent = motions.length > 0 ? recorded : 'Play to record.';
  }
  const update = paced(show, 80, signal);
}
