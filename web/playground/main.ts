import { openPage } from '../pages/open-page.ts';
import { followScene } from './address.ts';
import { acceptDrops } from './open-files.ts';
import { mountPanel } from './panel/panel.ts';
import { mountToolbar } from './toolbar.ts';

openPage().then((ocean) => {
  if (!ocean) return;
  followScene(ocean);
  acceptDrops(ocean);
  mountToolbar(ocean);
  mountPanel(ocean, document.querySelector('#panel') as HTMLElement);
});
