import { byId } from '../shell/dom.ts';
import type { Workspace } from '../workspace.ts';

export function mountTimeBar({ ocean }: Workspace): void {
  const button = byId('play');
  const showState = () => {
    button.textContent = ocean.paused ? 'Play' : 'Pause';
  };
  button.addEventListener('click', () => (ocean.paused ? ocean.play() : ocean.pause()));
  ocean.addEventListener('play', showState);
  ocean.addEventListener('pause', showState);
  showState();
  byId('timeline').hidden = false;
}
