import { preferHighPerformance } from '../ocean/adapter.ts';
import { openPage } from '../pages/open-page.ts';
import { guardFetches } from '../pages/permission.ts';
import { offerObjects } from './add-object.ts';
import { followScene } from './address.ts';
import { mountDriving } from './driving.ts';
import { offerEditing } from './editing/offer.ts';
import { offerExport } from './export/offer.ts';
import { DraftStore } from './graph/draft-store.ts';
import { mountGraphButton } from './graph/open.ts';
import { Keeper } from './history/keeper.ts';
import { hasVisitedAddress, keepMarkOverReloads } from './history/mark.ts';
import { offerHistory } from './history/offer.ts';
import { markedWork, tellNotOpened } from './history/reopen.ts';
import { offerEarlierWork } from './history/resume.ts';
import { offerInstruments } from './instruments/offer.ts';
import { acceptFiles } from './open-files.ts';
import { mountPanel } from './panel/panel.ts';
import { byId } from './shell/dom.ts';
import { mountTimeBar } from './time/bar.ts';
import { mountToolbar, offerShortcuts } from './toolbar.ts';
import { Workspace } from './workspace.ts';

preferHighPerformance();
guardFetches();
keepMarkOverReloads();
const reloaded = markedWork();
// A preset or a link that was only looked at is opened afresh, and takes no more than its view from the record.
const opening = reloaded.then((found) =>
  found && (found.work.isEdited || !hasVisitedAddress())
    ? { scene: found.text, baseUrl: found.work.baseUrl }
    : undefined,
);

Promise.all([openPage({ instead: opening }), reloaded]).then(([page, found]) => {
  if (!page) return import('./presets/stills.ts').then(({ showStills }) => showStills());
  const { ocean, excuse } = page;
  if (excuse && found?.work.isEdited) tellNotOpened(found, excuse);
  const workspace = new Workspace(ocean);
  acceptFiles(workspace);
  offerExport(workspace);
  offerHistory(workspace);
  new DraftStore(workspace);
  const keeper = new Keeper(workspace, found);
  followScene(ocean, keeper, !excuse);
  mountToolbar(ocean);
  offerEarlierWork(keeper);
  mountTimeBar(workspace);
  mountGraphButton(ocean, byId('graph'));
  mountDriving(workspace);
  offerObjects(workspace);
  offerEditing(workspace);
  offerInstruments(workspace);
  mountPanel(workspace);
  offerShortcuts();
  return undefined;
});
