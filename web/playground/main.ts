import { openPage } from '../pages/open-page.ts';
import { offerObjects } from './add-object.ts';
import { followScene } from './address.ts';
import { mountDriving } from './driving.ts';
import { offerEditing } from './editing/offer.ts';
import { mountGraphButton } from './graph/open.ts';
import { acceptFiles } from './open-files.ts';
import { mountPanel } from './panel/panel.ts';
import { byId } from './shell/dom.ts';
import { mountTimeBar } from './time/bar.ts';
import { mountToolbar } from './toolbar.ts';
import { Workspace } from './workspace.ts';

openPage().then((ocean) => {
  if (!ocean) return;
  const workspace = new Workspace(ocean);
  followScene(ocean);
  acceptFiles(ocean);
  mountToolbar(ocean);
  mountTimeBar(workspace);
  mountGraphButton(ocean, byId('graph'));
  mountDriving(workspace);
  offerObjects(workspace);
  offerEditing(workspace);
  mountPanel(workspace);
});
