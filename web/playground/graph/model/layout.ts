// Columns from the outputs leftward. It does not search for the fewest crossings, which takes minutes on a large graph.
import { moveNodes } from './edits.ts';
import { type GraphNode, type Point, wiresOf } from './graph.ts';

export const NODE_WIDTH = 180;
const COLUMN_WIDTH = NODE_WIDTH + 60;
const GAP = 20;
/** Round places keep links short. */
export const GRID = 10;

export const snap = (value: number): number => Math.round(value / GRID) * GRID;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

/** From the right. A node stands just left of the leftmost node that it feeds; those in a loop come last. */
function columnsOf(nodes: GraphNode[]): GraphNode[][] {
  const sources = new Map(nodes.map((node) => [node, wiresOf(node).map(([, { from }]) => from)]));
  const columns: GraphNode[][] = [];
  for (let left = nodes; left.length > 0; ) {
    const feeding = new Set(left.flatMap((node) => sources.get(node)));
    const column = left.filter(({ id }) => !feeding.has(id));
    columns.push(column.length > 0 ? column : left);
    left = column.length > 0 ? left.filter(({ id }) => feeding.has(id)) : [];
  }
  return columns;
}

/** Gives a place to each node that has none, below the nodes that have one. */
export function placeNodes(nodes: GraphNode[], heightOf: (node: GraphNode) => number): GraphNode[] {
  const columns = columnsOf(nodes.filter(({ at }) => !at));
  if (columns.length === 0) return nodes;
  /** For each node, the heights of the inputs that it feeds. */
  const pulls = new Map<string, number[]>();
  const places = new Map<string, Point>();

  for (const [index, column] of columns.entries()) {
    const stack = column.map((node) => ({ node, pull: mean(pulls.get(node.id) ?? []), height: heightOf(node), y: 0 }));
    let floor = -Infinity;
    for (const entry of stack.sort((a, b) => a.pull - b.pull)) {
      entry.y = Math.max(entry.pull - entry.height / 2, floor);
      floor = entry.y + entry.height + GAP;
    }
    // Stacking only pushes down, so the whole column comes back up by the average push.
    const lift = mean(stack.map(({ y, height, pull }) => y + height / 2 - pull));
    for (const { node, y, height } of stack) {
      places.set(node.id, [(columns.length - 1 - index) * COLUMN_WIDTH, y - lift]);
      const wires = wiresOf(node);
      for (const [rank, [, { from }]] of wires.entries()) {
        pulls.set(from, [...(pulls.get(from) ?? []), y - lift + (height * (rank + 0.5)) / wires.length]);
      }
    }
  }

  const top = Math.max(0, ...nodes.map((node) => (node.at ? node.at[1] + heightOf(node) + GAP : 0)));
  const drop = top - Math.min(...[...places.values()].map(([, y]) => y));
  return moveNodes(nodes, new Map([...places].map(([id, [x, y]]) => [id, [x, snap(y + drop)]])));
}
