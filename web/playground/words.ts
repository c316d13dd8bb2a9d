/** A name from code as a label: `sunElevation` and `open-sea` become "Sun elevation" and "Open sea". */
export function toLabel(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|-/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
