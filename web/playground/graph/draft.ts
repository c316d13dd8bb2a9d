// One graph under edit. The scene takes each version that compiles; the rest live only in the draft store.
import { type GraphReport, inspectGraph, type Ocean } from '../../index.ts';
import { describeError } from '../../ocean/errors.ts';
import { Undo } from '../history/undo.ts';
import { DraftStore } from './draft-store.ts';
import { type Face, faceOf, heightOf } from './faces.ts';
import type { Socket } from './model/edits.ts';
import {
  changeEveryLevel,
  changeNodes,
  EditError,
  type Graph,
  type GraphNode,
  type LevelName,
  nodesOf,
  own,
  subgraphNames,
  withField,
} from './model/graph.ts';
import { placeNodes } from './model/layout.ts';
import { changeParameter } from './model/parameters.ts';
import type { Owner } from './owner.ts';
import { LEVEL_GROUND, ownerIn, ownerWith, type Place, STARTERS, usesGraph } from './places.ts';

export class Draft {
  readonly ocean: Ocean;
  readonly history: Undo;
  /** Whoever lists the places keeps this up to date. */
  place: Place;
  graph: Graph;
  /** What the scene has in this place now. */
  owner: Owner | undefined;
  /** What the compiler says of the graph. It follows an edit by a moment. */
  report: GraphReport | undefined;
  /** Of the last version that compiled. */
  wgsl = '';
  /** Why the last edit was turned down. */
  refusal: string | undefined;
  /** Ids of nodes at the open level. */
  selection: readonly string[] = [];
  /** A wire is known by the input that it feeds. */
  selectedWires: readonly Socket[] = [];
  /** Counts the times that the whole graph was swapped or laid out, after which the view should find it again. */
  upheavals = 0;

  readonly #onChange: () => void;
  readonly #store: DraftStore;
  readonly #life = new AbortController();
  #trail: string[] = [];
  #isBusy = false;
  #isWriting = false;

  constructor(ocean: Ocean, place: Place, onChange: () => void) {
    this.ocean = ocean;
    this.place = place;
    this.#onChange = onChange;
    this.owner = ownerIn(ocean.getScene({ data: false }), place);
    this.history = Undo.of(ocean);
    this.#store = DraftStore.of(ocean);
    this.graph = this.#unfinished ?? this.laidOut(this.#sceneGraph ?? STARTERS[place.role]);
    const { signal } = this.#life;
    ocean.addEventListener('change', ({ detail }) => detail.restored || this.#update(detail.path), { signal });
    this.history.addEventListener('travel', () => this.#travel(), { signal });
    this.history.addEventListener('change', onChange, { signal });
    void this.#check();
  }

  /** Call when its place has left the scene. */
  dispose(): void {
    this.#life.abort();
  }

  /** What the graph took the place of, kept so that it can be put back. */
  get displaced(): Owner | undefined {
    return this.#store.all[this.place.key]?.displaced;
  }

  /** Whether there is a graph to edit, and not just a place for one. */
  get isStarted(): boolean {
    return this.place.owner === undefined || usesGraph(this.owner);
  }

  /** The subgraphs that have been opened, from the outermost. An undo may have taken some away. */
  get trail(): string[] {
    return this.#trail.filter((name) => subgraphNames(this.graph).includes(name));
  }

  get level(): LevelName {
    return this.trail.at(-1);
  }

  get nodes(): GraphNode[] {
    return nodesOf(this.graph, this.level);
  }

  /** The compiler's word on the open level. */
  get levelReport(): Pick<GraphReport, 'nodes' | 'used'> | undefined {
    return this.level === undefined ? this.report : own(this.report?.subgraphs, this.level);
  }

  /** The version that the scene does not hold, if there is one. */
  get #unfinished(): Graph | undefined {
    return this.#store.all[this.place.key]?.graph;
  }

  get #sceneGraph(): Graph | undefined {
    return usesGraph(this.owner) ? (this.owner?.graph ?? LEVEL_GROUND) : undefined;
  }

  faceOf(node: GraphNode): Face {
    return faceOf(node, this.graph, this.level, this.place.role);
  }

  /** The graph with a place for every node. */
  laidOut(graph: Graph): Graph {
    return changeEveryLevel(graph, (nodes, level) =>
      placeNodes(nodes, (node) => heightOf(node, faceOf(node, graph, level, this.place.role))),
    );
  }

  open(trail: string[]): void {
    this.#trail = trail;
    this.select([]);
  }

  select(ids: readonly string[], wires: readonly Socket[] = []): void {
    this.selection = ids;
    this.selectedWires = wires;
    this.#onChange();
  }

  refuse(reason: string | undefined): void {
    this.refusal = reason;
    this.#onChange();
  }

  /** Makes one step to undo, or extends that of the same `gesture`. Gives false if the edit is refused. */
  edit(change: (graph: Graph, level: LevelName) => Graph, gesture?: unknown): boolean {
    try {
      const graph = change(this.graph, this.level);
      if (JSON.stringify(graph) === JSON.stringify(this.graph)) return true;
      this.graph = graph;
      this.#store.record(this.place.key, graph, gesture);
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      this.refuse(error.message);
      return false;
    }
    this.#edited();
    return true;
  }

  editNodes(change: (nodes: GraphNode[]) => GraphNode[], gesture?: unknown): boolean {
    return this.edit((graph, level) => changeNodes(graph, level, change), gesture);
  }

  tidy(): void {
    const unplaced = (nodes: GraphNode[]) => nodes.map((node) => withField(node, 'at', undefined));
    this.upheavals++;
    this.edit((graph, level) => this.laidOut(changeNodes(graph, level, unplaced)));
  }

  /** Puts a graph in the scene: the one from before, if there is one and it compiles. */
  async start(): Promise<void> {
    const { owner, place } = this;
    const graph = this.report?.wgsl ? this.graph : this.laidOut(STARTERS[place.role]);
    await this.#setOwner(ownerWith(graph, place.role, owner), owner);
  }

  putBack(): Promise<void> {
    return this.#setOwner(this.displaced, undefined);
  }

  async #setOwner(owner: Owner | undefined, displaced: Owner | undefined): Promise<void> {
    try {
      await this.ocean.set(this.place.owner as string, owner);
      this.#store.amend(this.place.key, { displaced });
      this.refuse(undefined);
    } catch (error) {
      this.refuse(describeError(error));
    }
  }

  #edited(): void {
    this.refuse(undefined);
    void this.#check();
  }

  /** Compiles the newest version and hands it to the scene. Versions that a drag passes meanwhile are skipped. */
  async #check(): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    let graph: Graph;
    do {
      graph = this.graph;
      this.report = await inspectGraph(JSON.stringify(graph), { role: this.place.role });
      this.wgsl = this.report.wgsl ?? this.wgsl;
      const isUnsaved = graph === this.graph && graph === this.#unfinished;
      if (isUnsaved && this.report.wgsl && usesGraph(this.owner)) await this.#save(graph);
      this.#onChange();
    } while (graph !== this.graph);
    this.#isBusy = false;
  }

  async #save(graph: Graph): Promise<void> {
    this.#isWriting = true;
    const pointer = `${this.place.owner}/graph`;
    this.history.completes = (path) => path === pointer;
    // A river on this land is baked again, which the next version need not wait for.
    const listening = new AbortController();
    const applied = new Promise((resolve) =>
      this.ocean.addEventListener('change', ({ detail }) => detail.path === pointer && resolve(undefined), {
        signal: listening.signal,
      }),
    );
    const saved = this.ocean.set(pointer, graph).catch((error) => this.refuse(describeError(error)));
    await Promise.race([saved, applied]);
    listening.abort();
    this.#isWriting = false;
    this.history.completes = undefined;
    if (this.#unfinished === graph && !this.refusal) this.#store.amend(this.place.key, { graph: undefined });
  }

  /** Shows the step that an undo, a redo or a load has gone to: its draft if it has one, or else what the scene holds. */
  #travel(): void {
    this.owner = ownerIn(this.ocean.getScene({ data: false }), this.place);
    const draft = this.#unfinished;
    const held = this.place.owner === undefined ? STARTERS.kernel : this.#sceneGraph;
    const graph = draft ?? (held ? this.laidOut(held) : this.graph);
    const isNear = (node: GraphNode) =>
      this.graph.nodes?.some(({ id, at }) => id === node.id && `${at}` === `${node.at}`);
    if (graph.nodes?.length && !graph.nodes.some(isNear)) this.upheavals++;
    this.graph = graph;
    this.refuse(undefined);
    void this.#check();
  }

  /** Takes up a change that the panel, a link or a script made. */
  #update(path: string): void {
    const before = JSON.stringify(this.#sceneGraph);
    const pointer = `${this.place.owner}/graph`;
    this.owner = ownerIn(this.ocean.getScene({ data: false }), this.place);
    const graph = this.#sceneGraph;
    if (path === '') {
      if (JSON.stringify(graph) !== before) this.upheavals++;
      this.#travel();
      return;
    }
    if (!graph || JSON.stringify(graph) === before || (this.#isWriting && path === pointer)) return;

    const index = path.startsWith(pointer) && /^\/parameters\/(\d+)\/value\b/.exec(path.slice(pointer.length))?.[1];
    const moved = index && graph.parameters?.[Number(index)];
    if (moved) {
      // A slider changes only its own value, so that an unfinished edit outlasts it.
      this.graph = changeParameter(this.graph, undefined, moved.name, { value: moved.value });
      if (this.#unfinished) this.#store.amend(this.place.key, { graph: this.graph });
    } else {
      this.graph = this.laidOut(graph);
      this.#store.amend(this.place.key, { graph: undefined });
      if (!path.startsWith(`${pointer}/`)) this.upheavals++;
    }
    this.refuse(undefined);
    void this.#check();
  }
}
