// The presets in the order in which they are shown, each with its picture.
import { presetNames } from '../../index.ts';
import { make } from '../shell/dom.ts';

const THUMBNAILS = import.meta.glob<string>('./thumbnails/*.webp', { query: '?url', import: 'default', eager: true });
/** From the everyday to the strange. Any other preset follows these. */
const ORDER = [
  'island',
  'open-sea',
  'sunset',
  'storm',
  'surf',
  'river',
  'harbour',
  'regatta',
  'breakwater',
  'pond',
  'crates',
  'underwater',
];

export const galleryNames = [...new Set([...ORDER.filter((name) => presetNames.includes(name)), ...presetNames])];

/** Empty for a preset that has none yet. */
export function thumbnailOf(name: string): HTMLImageElement[] {
  const src = THUMBNAILS[`./thumbnails/${name}.webp`];
  return src ? [make('img', { loading: 'lazy', alt: '', width: 320, height: 180, src })] : [];
}
