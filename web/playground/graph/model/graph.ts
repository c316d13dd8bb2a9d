// A graph as the editor holds it: the scene's own JSON, never changed in place.

export type Point = [x: number, y: number];
export type Literal = number | boolean | number[];
export type Input = Literal | Wire;

export interface Wire {
  from: string;
  port?: string;
}

export interface GraphNode {
  id: string;
  type: string;
  name?: string;
  at?: Point;
  inputs?: Record<string, Input>;
  parameter?: string;
  subgraph?: string;
  [option: string]: unknown;
}

export interface Parameter {
  name: string;
  type?: string;
  value?: Literal;
  slider?: [number, number];
}

/** What the editor shows at one time: the graph itself, or one of its subgraphs. */
export interface Level {
  parameters?: Parameter[];
  nodes?: GraphNode[];
}

export interface Graph extends Level {
  subgraphs?: Record<string, Level>;
}

/** A subgraph's name, or undefined for the graph itself. */
export type LevelName = string | undefined;

/** An edit that is turned down, with the reason in words for the user. */
export class EditError extends Error {}

export const isWire = (input: Input | undefined): input is Wire =>
  typeof input === 'object' && input !== null && !Array.isArray(input);

export const wiresOf = ({ inputs }: GraphNode): [input: string, wire: Wire][] =>
  Object.entries(inputs ?? {}).filter((entry): entry is [string, Wire] => isWire(entry[1]));

/** A look-up by a name that the user chose, which may well be "constructor". */
export const own = <T>(record: Record<string, T> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

/** A copy with one field set, or without it for undefined. */
export function withField<T extends object>(object: T, key: string, value: unknown): T {
  const { [key]: _, ...rest } = object as Record<string, unknown>;
  return (value === undefined ? rest : { ...object, [key]: value }) as T;
}

/** A copy with one key renamed where it stands. */
export const withKeyRenamed = <T>(record: Record<string, T>, from: string, to: string): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));

export function freeName(wanted: string, taken: readonly string[]): string {
  const names = new Set(taken);
  let name = wanted;
  for (let number = 2; names.has(name); number++) name = `${wanted}${number}`;
  return name;
}

export function checkNewName(name: string, taken: readonly string[]): void {
  if (!name) throw new EditError('The name cannot be empty.');
  if (taken.includes(name)) throw new EditError(`The name "${name}" is taken.`);
}

export const levelOf = (graph: Graph, name: LevelName): Level =>
  name === undefined ? graph : (own(graph.subgraphs, name) ?? {});

export const nodesOf = (graph: Graph, name: LevelName): GraphNode[] => levelOf(graph, name).nodes ?? [];

export const subgraphNames = (graph: Graph): string[] => Object.keys(graph.subgraphs ?? {});

export function changeLevel(graph: Graph, name: LevelName, fields: Level): Graph {
  if (name === undefined) return { ...graph, ...fields };
  return { ...graph, subgraphs: { ...graph.subgraphs, [name]: { ...levelOf(graph, name), ...fields } } };
}

export const changeNodes = (graph: Graph, name: LevelName, change: (nodes: GraphNode[]) => GraphNode[]): Graph =>
  changeLevel(graph, name, { nodes: change(nodesOf(graph, name)) });

export const changeEveryLevel = (graph: Graph, change: (nodes: GraphNode[], name: LevelName) => GraphNode[]): Graph =>
  [undefined, ...subgraphNames(graph)].reduce(
    (result, name) => changeNodes(result, name, (nodes) => change(nodes, name)),
    graph,
  );

/** The least x and y among the nodes' places. */
export const cornerOf = (nodes: readonly GraphNode[]): Point =>
  [0, 1].map((axis) => Math.min(...nodes.map(({ at }) => at?.[axis] ?? 0))) as Point;
