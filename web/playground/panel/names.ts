type Named = { id?: string };

/** `stem`, or `stem-2` and so on where that is taken. */
export function freeName(list: Named[], stem: string): string {
  const taken = new Set(list.map(({ id }) => id));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  return name;
}

/** An object's id, or the one that the engine makes up for it. */
export function engineId(objects: Named[], index: number): string {
  if (objects[index]?.id) return objects[index].id;
  const taken = new Set(objects.map(({ id }) => id));
  let [name, number] = ['object', 1];
  for (const { id } of objects.slice(0, index + 1)) {
    while (!id && taken.has(name)) name = `object${++number}`;
    if (!id) taken.add(name);
  }
  return name;
}
