// Strokes on graph land are nodes before its output, each of which adds a lattice of heights. So the graph stays a graph.
import type { Graph, GraphNode, Subgraph } from '../../../generated/scene.d.ts';
import { freeName } from '../../panel/names.ts';
import { type Lattice, rowsOf } from './lattice.ts';

const SUBGRAPH = 'brushStrokes';

type Inputs = NonNullable<GraphNode['inputs']>;
type Wire = { from: string; port?: string };

/** Adds a quadratic B-spline through the lattice to `land`. Beyond the lattice it reads the edge, which is kept at 0. */
function strokesSubgraph(): Subgraph {
  const nodes: GraphNode[] = [{ id: 'in', type: 'input' }];
  const given = (port: string): Wire => ({ from: 'in', port });
  function node(type: string, inputs: Inputs = {}, fields: Partial<GraphNode> = {}): Wire {
    nodes.push({ id: `n${nodes.length}`, type, inputs, ...fields } as GraphNode);
    return { from: `n${nodes.length - 1}` };
  }
  const maths = (type: string) => (a: Inputs[string], b: Inputs[string]) => node(type, { a, b });
  const [add, subtract, multiply, dot] = [maths('add'), maths('subtract'), maths('multiply'), maths('dot')];
  const part = (value: Wire, mask: string) => node('swizzle', { value }, { mask });
  const aroundOf = (read: (offset: number) => Wire) => node('vec3', { x: read(-1), y: read(0), z: read(1) });
  const weights = (t: Wire) => add([0.125, 0.75, 0.125], multiply(t, add([-0.5, 0, 0.5], multiply(t, [0.5, -1, 0.5]))));

  const cells = maths('divide')(subtract(part(node('position'), 'xz'), given('origin')), given('cell'));
  const inside = node('clamp', { value: cells, low: 1, high: subtract(given('samples'), 2) });
  const nearest = node('floor', { value: add(inside, 0.5) });
  const offset = subtract(inside, nearest);
  const [across, down] = [weights(part(offset, 'x')), weights(part(offset, 'y'))];
  const columns = part(given('samples'), 'x');
  const middle = add(multiply(part(nearest, 'y'), columns), part(nearest, 'x'));
  const rows = aroundOf((row) => {
    const start = row ? add(middle, multiply(columns, row)) : middle;
    const read = (column: number) =>
      node('arrayRead', { array: given('lifts'), index: column ? add(start, column) : start });
    return dot(aroundOf(read), across);
  });
  node('output', { height: add(given('land'), dot(rows, down)) });
  return {
    parameters: [
      { name: 'land', type: 'f32', value: 0 },
      { name: 'origin', type: 'vec2', value: [0, 0] },
      { name: 'cell', type: 'f32', value: 1 },
      { name: 'samples', type: 'vec2', value: [3, 3] },
      { name: 'lifts', type: 'f32[]', value: [] },
    ],
    nodes,
  };
}

const outputOf = (graph: Graph) =>
  graph.nodes?.find(({ type, inputs }) => type === 'output' && inputs?.height !== undefined);

/** The layers that lead straight to the output, by their nodes' ids. One that has been rewired is left alone. */
export function layersOf(graph: Graph): Map<string, Lattice> {
  const layers = new Map<string, Lattice>();
  const source = (input: unknown) => graph.nodes?.find(({ id }) => id === (input as Wire | undefined)?.from);
  for (
    let node = source(outputOf(graph)?.inputs?.height);
    node?.subgraph === SUBGRAPH;
    node = source(node.inputs?.land)
  ) {
    const { origin, cell, samples, lifts } = node.inputs ?? {};
    const [columns = 0, rows = 0] = Array.isArray(samples) ? samples : [];
    const isWhole = Array.isArray(lifts) && lifts.length > 0 && lifts.length === columns * rows;
    if (isWhole && Array.isArray(origin) && typeof cell === 'number')
      layers.set(node.id as string, { origin: origin as Lattice['origin'], cell, columns, heights: lifts });
  }
  return layers;
}

/** With the layer `id` replaced, or with a new one before the output. */
export function withLayer(graph: Graph, id: string | undefined, lattice: Lattice): Graph {
  const { origin, cell, columns, heights } = lattice;
  const own = { origin, cell, samples: [columns, rowsOf(lattice)], lifts: heights };
  const [nodes, output] = [graph.nodes ?? [], outputOf(graph)];
  const changed = (node: GraphNode, inputs: Inputs) => ({ ...node, inputs: { ...node.inputs, ...inputs } });
  if (id !== undefined) return { ...graph, nodes: nodes.map((node) => (node.id === id ? changed(node, own) : node)) };
  const land = output?.inputs?.height ?? 0;
  const layer: GraphNode = {
    id: freeName(nodes, 'brush'),
    type: 'subgraph',
    subgraph: SUBGRAPH,
    inputs: { land, ...own },
  };
  return {
    ...graph,
    subgraphs: { [SUBGRAPH]: strokesSubgraph(), ...graph.subgraphs },
    nodes: nodes.flatMap((node) =>
      node === output ? [layer, changed(node, { height: { from: layer.id as string } })] : node,
    ),
  };
}
