import { openPage } from '../pages/open-page.ts';
import { mountAddMenu } from './add-object.ts';
import { followScene } from './address.ts';
import { mountDriving } from './driving.ts';
import { mountGraphButton } from './graph/open.ts';
import { acceptDrops } from './open-files.ts';
import { mountPanel } from './panel/panel.ts';
import { mountToolbar } from './toolbar.ts';

openPage().then((ocean) => {
  if (!ocean) return;
  followScene(ocean);
  acceptDrops(ocean);
  mountToolbar(ocean);
  mountGraphButton(ocean, document.querySelector('#graph') as HTMLElement);
  mountDriving(ocean);
  mountAddMenu(ocean, document.querySelector('#starters') as HTMLElement);
  (document.querySelector('#actions') as HTMLElement).hidden = false;
  mountPanel(ocean, document.querySelector('#panel') as HTMLElement);
});
