import assert from 'node:assert/strict';
import test from 'node:test';
import { artifact, BLOCKED, Direction, Grid, Mesh, seeded } from './library.js';

const SIDE = 24;
const cell = (x, y) => ({ x, y });
const close = (a, b) => assert.ok(a === b || Math.abs(a - b) < 1e-4, `${a} is not ${b}`);
const plain = (width, height, options) =>
  Grid.create(new Uint8Array(width * height).fill(1), width, height, options);

function stepCost(costs, a, b) {
  const at = (x, y) =>
    Math.min(x, y) < 0 || Math.max(x, y) >= SIDE ? BLOCKED : costs[y * SIDE + x];
  const length = Math.hypot(a.x - b.x, a.y - b.y);
  if (length > 1.5 || at(a.x, b.y) + at(b.x, a.y) === BLOCKED) return BLOCKED;
  return (length * (at(a.x, a.y) + at(b.x, b.y))) / 2;
}

function dijkstra(costs, start) {
  const best = costs.map(() => Infinity);
  best[start.y * SIDE + start.x] = 0;
  for (const open = new Set(costs.keys()); open.size > 0;) {
    const node = [...open].reduce((a, b) => (best[b] < best[a] ? b : a));
    open.delete(node);
    const from = cell(node % SIDE, Math.floor(node / SIDE));
    for (const next of open) {
      const step = stepCost(costs, from, cell(next % SIDE, Math.floor(next / SIDE)));
      best[next] = Math.min(best[next], best[node] + step);
    }
  }
  return best;
}

test("paths, goals, layers and flow fields on an edited grid cost what Dijkstra's do", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = seeded(seed);
    const anywhere = () => cell(random(SIDE), random(SIDE));
    const terrain = [BLOCKED, 1, 1, 0.5, 3.25];
    const tiles = Array.from({ length: SIDE * SIDE }, () => random(5));
    const costs = tiles.map((tile) => terrain[tile]);
    const grid = Grid.create(tiles, SIDE, SIDE, { terrain, hpa: true });
    const world = grid.createWorld();
    const start = anywhere();
    for (const at of [...Array.from({ length: 30 }, anywhere), start]) {
      world.setCells(at, (costs[at.y * SIDE + at.x] = at === start ? 1 : terrain[random(5)]));
    }
    world.commit();
    assert.deepEqual([...world.getCells({ x: 0, y: 0, width: SIDE, height: SIDE })], costs);

    const best = dijkstra(costs, start);
    const bestTo = ({ x, y }) => best[y * SIDE + x];
    const query = world.createQuery({ otherMethods: ['hpa'] });
    const goals = Array.from({ length: 20 }, anywhere);
    const distances = query.distances(
      goals.map(() => start),
      goals,
    );
    const into = new Int32Array(2 * SIDE * SIDE);
    for (const [i, goal] of goals.entries()) {
      const { cost, points } = query.findPath(start, goal, { steps: true });
      close(cost, bestTo(goal));
      assert.equal(distances[i], cost);
      assert.equal(query.distance(start, goal), cost);
      assert.equal(query.isReachable(start, goal), cost < Infinity);
      const { count } = query.findPathInto(start, goal, into, { steps: true });
      assert.deepEqual(
        [...into.subarray(0, 2 * count)],
        points.flatMap(({ x, y }) => [x, y]),
      );
      if (count === 0) continue;
      close(
        points.slice(1).reduce((sum, to, at) => sum + stepCost(costs, points[at], to), 0),
        cost,
      );
      assert.ok(query.isWalkable(points));
    }
    const targets = query.createTargets(goals);
    assert.deepEqual(query.matrix([start], targets), distances);
    close(query.nearest(start, targets)?.cost ?? Infinity, Math.min(...distances));

    const inRange =
      ({ x, y }) =>
      (_, at) =>
        Math.hypot((at % SIDE) - x, Math.floor(at / SIDE) - y) <= 4;
    close(
      query.findPathTo(start, { within: 4, of: goals[0] }).cost,
      Math.min(...best.filter(inRange(goals[0]))),
    );

    const field = world.createFlowField();
    field.compute([start]);
    field.costs().forEach((cost, at) => close(cost, best[at]));

    const extra = costs.map(() => random(3));
    const layer = grid.createCostLayer();
    layer.setAll(extra);
    query.setLayer(layer);
    const layered = dijkstra(
      costs.map((cost, at) => cost + extra[at]),
      start,
    );
    for (const goal of goals) close(query.distance(start, goal), layered[goal.y * SIDE + goal.x]);
    query.setLayer(null);

    query.use('hpa');
    for (const goal of goals)
      assert.equal(query.distance(start, goal) < Infinity, bestTo(goal) < Infinity);
    grid.dispose();
  }
});

test('a unit walks to the nearest tree of a set that changes', () => {
  const grid = Grid.create([0, 1, 1, 1, 1, 1, 0], 7, 1);
  const [query, trees] = [grid.createQuery(), grid.createTargetSet()];
  trees.add(cell(0, 0));
  trees.add(cell(6, 0));
  assert.equal(query.findPathTo(cell(2, 0), { anyOf: trees }).cost, 1);
  assert.deepEqual(query.reachedTarget(), cell(0, 0));
  trees.delete(cell(0, 0));
  assert.equal(trees.size, 1);
  assert.equal(query.findPathTo(cell(2, 0), { anyOf: trees }).cost, 3);
  assert.equal(query.findPathTo(cell(2, 0), { beside: cell(6, 0) }).cost, 3);

  let status = query.beginTo(cell(2, 0), { anyOf: [cell(6, 0)] });
  plain(300, 300)
    .createFlowField()
    .compute([cell(0, 0)]);
  while (status === 'in-progress') status = query.advance(1);
  assert.deepEqual(query.finish().points, [cell(2, 0), cell(5, 0)]);

  query.beginTo(cell(2, 0), { anyOf: trees });
  trees.dispose();
  assert.notEqual(query.advance(1), 'ok');
});

test('agents, links and thin walls are followed, and saved', () => {
  const agents = [{ name: 'walker' }, { name: 'chariot à bœufs', size: 2 }];
  const links = [{ from: cell(0, 0), to: cell(8, 0), cost: 2, oneWay: true }];
  const grid = plain(9, 2, { agents });
  assert.deepEqual(grid.agents, ['walker', 'chariot à bœufs']);
  assert.equal(
    grid.createQuery({ agent: agents[1].name }).findPath(cell(0, 1), cell(1, 0)).status,
    'start-blocked',
  );

  const world = plain(9, 1, { links }).createWorld();
  const query = world.createQuery();
  assert.equal(query.findPath(cell(0, 0), cell(8, 0)).cost, 2);
  assert.deepEqual(query.linksTaken(), [{ point: 1, link: 0 }]);
  world.setLink(0, false);
  world.setEdge(cell(3, 0), cell(4, 0), 'wall');
  world.commit();
  assert.equal(query.findPath(cell(0, 0), cell(8, 0)).status, 'no-path');
  const link = world.addLink({ from: cell(3, 0), to: cell(5, 0), cost: 7 });
  world.commit();
  const saved = world.save();
  world.removeLink(link);
  world.commit();
  assert.equal(query.distance(cell(0, 0), cell(8, 0)), Infinity);
  world.load(saved);
  world.commit();
  assert.equal(query.distance(cell(0, 0), cell(8, 0)), 13);
});

test('a flow field is repaired after a commit', () => {
  const world = plain(4, 1).createWorld();
  const field = world.createFlowField();
  field.begin([cell(0, 0)]);
  while (!field.advance(1));
  assert.deepEqual(field.at(cell(3, 0)), { cost: 3, next: cell(2, 0), link: null });
  const before = world.commitCount;
  world.stampCells({ x: 2, y: 0 }, [BLOCKED]);
  world.commit();
  assert.deepEqual(world.changesSince(before), [{ x: 2, y: 0, width: 1, height: 1 }]);
  assert.throws(() => field.at(cell(3, 0)), { code: 'world-changed' });
  assert.ok(field.advance());
  const { unreached, west } = Direction;
  assert.deepEqual([...field.directions()], [Direction['at-goal'], west, unreached, unreached]);
});

test('a path of any length comes back whole, and a short array is left alone', () => {
  const [width, height] = [1000, 401];
  const gap = (y) => (y % 4 === 1 ? width - 1 : 0);
  const snake = new Uint8Array(width * height).map((_, at) => {
    const y = Math.floor(at / width);
    return y % 2 === 0 || at % width === gap(y);
  });
  const query = Grid.create(snake, width, height).createQuery();
  const trip = [cell(0, 0), cell(width - 1, height - 1)];
  const { cost, points } = query.findPath(...trip, { steps: true });
  assert.equal(points.length, 201 * width + 200);
  assert.deepEqual(points.at(-1), trip[1]);
  const short = new Int32Array(4);
  const count = points.length;
  assert.deepEqual(query.findPathInto(...trip, short, { steps: true }), {
    status: 'short-buffer',
    cost,
    count,
  });
  assert.deepEqual([...short], [0, 0, 0, 0]);
  assert.equal(query.finishInto(new Int32Array(2 * count)).status, 'ok');
});

test("an artifact's indexes agree with a search", () => {
  const grid = Grid.open(artifact('village'));
  assert.ok(grid.supports('labels', 'cart') && !grid.supports('polyanya'));
  const [labels, dijkstras] = ['labels', 'dijkstra'].map((method) => grid.createQuery({ method }));
  const random = seeded(1);
  const anywhere = () =>
    Array.from({ length: 200 }, () => cell(random(grid.width), random(grid.height)));
  const ends = [anywhere(), anywhere()];
  assert.ok(labels.distances(...ends).some(Number.isFinite));
  assert.deepEqual(labels.distances(...ends), dijkstras.distances(...ends));
});

test('bad input is refused with its cause', () => {
  const grid = plain(3, 3);
  const world = grid.createWorld();
  const query = world.createQuery();
  const origin = cell(0, 0);
  assert.equal(query.findPath(origin, cell(3, 0)).status, 'out-of-bounds');
  assert.throws(() => query.findPath(origin, cell(1.5, 0)), /x must be .* but is 1.5/);
  assert.throws(() => query.findPath(origin, [1, 1]), /x must be .* but is undefined/);
  assert.throws(() => Grid.create([1, 1], 3, 3), /length of tiles must be 9/);
  assert.throws(() => Grid.create([256], 1, 1), /from 0 to 255/);
  assert.throws(() => world.setCells(origin, 0), /from 0.01 to 655.35, or BLOCKED/);
  assert.throws(() => world.setCells(cell(3, 0), 1), { code: 'out-of-bounds' });
  assert.throws(() => grid.createQuery({ method: 'a*' }), /method must be one of auto, /);
  assert.throws(() => grid.createQuery({ method: 'labels' }), { code: 'unsupported-method' });
  assert.throws(() => grid.createQuery({ agent: 'boat' }), /agent must be one of default/);
  assert.throws(() => Grid.open('level.pfa'), /a file's bytes/);
  assert.throws(() => Grid.open(new Uint8Array(99)), { code: 'not-an-artifact' });
  assert.throws(() => Grid.open(artifact('village').subarray(0, 2000)), { code: 'truncated' });
  assert.throws(() => Mesh.open(artifact('village')), /holds a grid, not a mesh/);
  assert.throws(() => query.setLayer(plain(1, 1).createCostLayer()), /another map/);
  const layer = grid.createCostLayer();
  query.setLayer(layer);
  layer.dispose();
  assert.throws(() => query.distance(origin, origin), /CostLayer has been disposed of/);
  grid.dispose();
  assert.throws(() => world.commit(), /GridWorld has been disposed of/);
});

test('a batch gives what single calls do, however long its paths are', () => {
  const width = 3000;
  const query = Grid.create(new Uint8Array(width).fill(1), width, 1).createQuery();
  const goals = [
    ...Array.from({ length: 20 }, (_, i) => ({ x: width - 1 - i, y: 0 })),
    { x: 1, y: 0 },
  ];
  const starts = goals.map(() => ({ x: 0, y: 0 }));
  const singles = goals.map((goal) => query.findPath(starts[0], goal, { steps: true }));
  assert.deepEqual(query.findPaths(starts, goals, { steps: true }), singles);
  assert.deepEqual(query.findPaths([], []), []);
  assert.throws(() => query.findPaths(starts, []), RangeError);

  const into = new Int32Array(2 * (width + 2));
  const paths = query.findPathsInto(starts, goals, into, { steps: true });
  assert.deepEqual(paths[1], { ...paths[1], status: 'short-buffer', count: width - 1 });
  assert.deepEqual(paths.at(-1), { status: 'ok', cost: 1, first: width, count: 2 });
  assert.deepEqual([...into.slice(-6)], [width - 1, 0, 0, 0, 1, 0]);
});

test('a snapshot follows its world only when updated, and drops its own edits', () => {
  const world = Grid.create(new Uint8Array(3).fill(1), 3, 1).createWorld({ linkCapacity: 1 });
  const snapshot = world.createSnapshot();
  const trip = [
    { x: 0, y: 0 },
    { x: 2, y: 0 },
  ];
  const query = snapshot.createQuery();
  const link = { from: trip[0], to: trip[1], cost: 0.5 };
  world.addLink(link);
  assert.throws(() => world.addLink(link), { code: 'too-many-links' });
  world.commit();
  assert.equal(query.distance(...trip), 2);
  snapshot.setCells(trip[1], BLOCKED);
  snapshot.commit();
  assert.equal(query.distance(...trip), Infinity);
  snapshot.updateSnapshot();
  assert.equal(query.distance(...trip), 0.5);
  assert.throws(() => world.updateSnapshot(), /not a snapshot/);
  world.dispose();
  assert.throws(() => snapshot.updateSnapshot(), /disposed of/);
  assert.equal(query.distance(...trip), 0.5);
});
