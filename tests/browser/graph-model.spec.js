// The graph editor's model, in Node.js with no page.
import { expect, test } from '@playwright/test';
import { copy, paste } from '../../web/playground/graph/model/clipboard.ts';
import { addNode, connect, moveNodes, setField, setInput } from '../../web/playground/graph/model/edits.ts';
import { changeNodes, EditError, nodesOf, subgraphNames } from '../../web/playground/graph/model/graph.ts';
import { NODE_WIDTH, placeNodes } from '../../web/playground/graph/model/layout.ts';
import {
  addParameter,
  parametersOf,
  removeParameter,
  renameParameter,
} from '../../web/playground/graph/model/parameters.ts';
import {
  collapse,
  deleteNodes,
  outputsOf,
  renameOutput,
  renameSubgraph,
} from '../../web/playground/graph/model/subgraphs.ts';
import { History } from '../../web/playground/history/steps.ts';
import { library } from '../support/test.js';

const sum = (id, a, b = 1) => ({ id, type: 'add', inputs: { a: typeof a === 'string' ? { from: a } : a, b } });
const chain = () => ({
  nodes: [sum('a', 1), sum('b', 'a'), sum('c', 'b'), { id: 'out', type: 'output', inputs: { height: { from: 'c' } } }],
});
const scalar = () => 'f32';

function frozen(value) {
  if (typeof value === 'object' && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** One edit of any kind, at any level. */
function randomEdit(graph, random, serial) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const level = pick([undefined, undefined, pick(subgraphNames(graph))]);
  const sums = nodesOf(graph, level).filter(({ type }) => type === 'add');
  const [source, target] = [pick(sums)?.id, pick(sums)?.id];
  const some = [pick(nodesOf(graph, level).filter(({ type }) => ['add', 'subgraph'].includes(type)))?.id, source];
  const socket = { node: target, input: pick(['a', 'b']) };
  const onNodes = (change) => () => changeNodes(graph, level, change);
  const [parameter, output] = [pick(parametersOf(graph, level))?.name, level && pick(outputsOf(graph, level))];
  const adding = onNodes((nodes) => addNode(nodes, sum('add', random())));
  const edits = [
    adding,
    adding,
    onNodes((nodes) => connect(nodes, { from: source }, socket)),
    onNodes((nodes) => connect(nodes, { from: source }, socket)),
    onNodes((nodes) => setInput(nodes, socket, pick([undefined, random()]))),
    onNodes((nodes) => setField(nodes, target, 'name', `name ${serial}`)),
    onNodes((nodes) => moveNodes(nodes, new Map([[target, [serial, 500 * random()]]]))),
    () => deleteNodes(graph, level, level ? [] : some),
    () => paste(graph, level, copy(graph, level, some), [serial, 0]),
    () => collapse(graph, level, some, scalar),
    () => addParameter(graph, level),
    parameter && (() => renameParameter(graph, level, parameter, `p${serial}`)),
    parameter && (() => removeParameter(graph, level, parameter)),
    output && (() => renameOutput(graph, level, output, `o${serial}`)),
    level && (() => renameSubgraph(graph, level, `s${serial}`)),
  ];
  return pick(edits.filter(Boolean))();
}

test('500 seeded edits undo and redo exactly, and leave no loop or loose wire', async () => {
  let state = 20_251;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const history = new History(frozen(chain()));
  const versions = [JSON.stringify(history.present)];
  while (versions.length <= 500) {
    try {
      const graph = frozen(randomEdit(history.present, random, versions.length));
      if (JSON.stringify(graph) === versions.at(-1)) continue;
      history.record(graph);
      versions.push(JSON.stringify(graph));
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
    }
  }
  expect(subgraphNames(history.present).length).toBeGreaterThan(5);

  const { inspectGraph } = await library();
  for (const version of versions.filter((_, index) => index % 20 === 0)) {
    const { problems } = await inspectGraph(version);
    expect(problems.filter(({ message }) => !/missing/.test(message))).toEqual([]);
  }
  const walk = (move) =>
    versions.map(() => {
      const seen = JSON.stringify(history.present);
      history[move]();
      return seen;
    });
  expect(walk('undo').reverse()).toEqual(versions);
  expect(walk('redo')).toEqual(versions);
});

test('a gesture is one step, and a new edit drops what was undone', () => {
  const history = new History(0);
  for (const value of [1, 2, 3]) history.record(value, 'first');
  for (const value of [4, 5]) history.record(value, 'second');
  history.undo();
  expect(history.present).toBe(3);
  history.record(6, 'first');
  expect(history.canRedo).toBe(false);
  history.undo();
  expect(history.present).toBe(3);
  history.undo();
  expect([history.present, history.canUndo]).toEqual([0, false]);
});

test('a collapse or a paste that would close a loop is refused', () => {
  expect(() => collapse(chain(), undefined, ['a', 'c'], scalar)).toThrow(/loop: group → b → group/);
  const graph = collapse(chain(), undefined, ['b'], scalar);
  expect(() => paste(graph, 'group', copy(graph, undefined, ['group']), [0, 0])).toThrow(/loop: group → group/);
});

test('a pasted subgraph never overwrites another of its name', () => {
  const [graph, other] = ['a', 'b'].map((id) => collapse(chain(), undefined, [id], scalar));
  const pasted = paste(graph, undefined, copy(other, undefined, ['group']), [0, 0]);
  expect(pasted.subgraphs).toEqual({ group: graph.subgraphs.group, group2: other.subgraphs.group });
  expect(pasted.nodes.at(-1).subgraph).toBe('group2');
  expect(deleteNodes(pasted, undefined, ['group2'])).toEqual(graph);
});

test('layout runs left to right, and keeps clear of nodes that have a place', () => {
  const fixed = { id: 'fixed', type: 'pi', at: [0, 0] };
  const [kept, ...placed] = placeNodes([fixed, ...chain().nodes], () => 80);
  expect(kept).toBe(fixed);
  for (const [index, { at }] of placed.entries()) {
    expect(at[1]).toBeGreaterThan(80);
    if (index > 0) expect(at[0] - placed[index - 1].at[0]).toBeGreaterThan(NODE_WIDTH);
  }
});
