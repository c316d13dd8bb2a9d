// The scene's names as labels, for the playground and for figures.

/** A name from code as a label: `sunElevation` and `open-sea` become "Sun elevation" and "Open sea". */
export function toLabel(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|-/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Where the scene's own word is short for something, or is spelled otherwise in the interface. */
const KEY_LABELS: Record<string, string> = {
  id: 'Name',
  fov: 'Field of view',
  color: 'Colour',
  foamColor: 'Foam colour',
  centerOfMass: 'Centre of mass',
  beaufort: 'Beaufort force',
  sea: 'Wave fields',
  river: 'In a river',
  asset: 'File',
  assets: 'Files',
  url: 'Address',
  debug: 'Debug view',
  render: 'Picture',
};

/** The label of one of the scene's fields. */
export const keyLabel = (key: string): string => (Object.hasOwn(KEY_LABELS, key) && KEY_LABELS[key]) || toLabel(key);
