// Lists the instruments. None is fetched, and none does any work, until it is opened.
import { notice } from '../../pages/notice.ts';
import { addCommand } from '../shell/commands.ts';
import { openDrawer } from '../shell/drawer.ts';
import type { Workspace } from '../workspace.ts';
import type { Bench } from './parts.ts';

const INSTRUMENTS: Record<string, () => Promise<{ mount(bench: Bench): unknown }>> = {
  'Wave gauges and spectrum': () => import('./gauges/view.ts'),
  'Wave section': () => import('./section/view.ts'),
  'Wave rays': () => import('./rays/view.ts'),
  'Map of wave height and current': () => import('./map/view.ts'),
  'Object motion': () => import('./hull/motion-view.ts'),
  'Hydrostatics and stability': () => import('./hull/stability-view.ts'),
  'Event log': () => import('./event-log.ts'),
  'GPU time': () => import('./gpu-time.ts'),
};

export function offerInstruments(workspace: Workspace): void {
  for (const [label, load] of Object.entries(INSTRUMENTS)) {
    const run = async () => {
      const { mount } = await load();
      const { body, signal } = openDrawer(label);
      body.classList.add('instrument');
      await mount({ workspace, ocean: workspace.ocean, body, signal });
    };
    addCommand({ label, menu: 'tools', run });
  }

  const markAnyGauges = () => {
    if (!workspace.scene.gauges?.length) return;
    workspace.removeEventListener('change', markAnyGauges);
    import('./gauges/marks.ts').then(({ markGauges }) => markGauges(workspace), notice.error);
  };
  workspace.addEventListener('change', markAnyGauges);
  markAnyGauges();
}
