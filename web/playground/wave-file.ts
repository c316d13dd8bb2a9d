// The way back to the picker of the last wave file that was opened.
import { askForFile } from './shell/commands.ts';
import { button } from './shell/dom.ts';

let reopen: () => unknown = askForFile;

export function rememberWaveFile(showPicker: () => unknown): void {
  reopen = showPicker;
}

/** Asks for a file if there has been none. */
export const showWaveFile = () => reopen();

export const waveFileButton = (label: string) =>
  button(label, showWaveFile, { title: 'Shows the records of the last wave file, or asks for one' });
