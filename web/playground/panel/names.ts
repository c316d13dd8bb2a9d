/** `stem`, or `stem-2` and so on where that is taken. */
export function freeName(list: { id?: string }[], stem: string): string {
  const taken = new Set(list.map(({ id }) => id));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  return name;
}
