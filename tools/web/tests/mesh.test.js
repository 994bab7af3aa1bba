import assert from 'node:assert/strict';
import test from 'node:test';
import { artifact, BLOCKED, fixture, Graph, Mesh } from './library.js';

const at = (x, z) => ({ x, y: 0, z });

test('a path over dunes has y up, and the same cost by labels and by search', () => {
  const mesh = Mesh.open(artifact('dunes'));
  const [query, search] = [mesh.createQuery(), mesh.createQuery({ method: 'polyanya' })];
  const [x, y, z] = query.triangles();
  const start = query.locate({ x, y, z }, 0.1).point;
  for (let seed = 0; seed < 20; seed++) {
    const goal = query.randomPoint(start, seed);
    assert.ok(Math.abs(query.heightAt(goal) - goal.y) < 1e-3);
    const { status, cost, points } = query.findPath(start, goal);
    assert.equal(status, 'ok');
    const legs = points.slice(1).map((to, i) => Math.hypot(to.x - points[i].x, to.z - points[i].z));
    assert.ok(Math.abs(legs.reduce((a, b) => a + b) - cost) < 1e-3);
    assert.ok(Math.abs(search.distance(start, goal) - cost) < 1e-3);
    const into = new Float64Array(3 * points.length);
    query.findPathInto(start, goal, into);
    assert.deepEqual([...into], points.flatMap(Object.values));
  }
});

test('an agent meets the walls of a quarry', () => {
  const query = Mesh.open(artifact('quarry')).createQuery();
  const hit = query.raycast(at(2, 20), at(-5, 20));
  assert.deepEqual([hit.point, hit.distance, hit.normal.x], [at(0, 20), 2, 1]);
  assert.equal(query.raycast(at(2, 20), at(3, 20)), null);
  assert.equal(query.nearestWall(at(2, 20), 5).distance, 2);
  assert.equal(query.nearestWall(at(2, 20), 1), null);
  const agent = at(2, 20);
  assert.equal(query.move(agent, at(-2, 22)), false);
  assert.ok(Math.hypot(agent.x, agent.z - 22) < 0.01);
  assert.throws(() => query.raycast(at(8, 10), at(2, 20)), { code: 'start-blocked' });
  assert.throws(() => query.findPath({ x: 2, y: 20 }, agent), /z must be a number/);
});

test('obstacles, links and closed faces change the way', () => {
  const world = Mesh.open(artifact('quarry')).createWorld();
  const query = world.createQuery();
  const trip = [at(2, 15), at(2, 25)];
  const committedDistance = () => (world.commit(), query.distance(...trip));
  const corners = [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)];
  for (const shape of [{ halfSize: { x: 1, z: 1 } }, { corners }]) {
    const crate = world.addObstacle({ base: at(2, 20), ...shape });
    assert.ok(Math.abs(committedDistance() - (2 + 2 * Math.hypot(1, 4))) < 0.01);
    world.moveObstacle(crate, at(15, 20));
    assert.equal(committedDistance(), 10);
    world.removeObstacle(crate);
  }
  const link = world.addLink({ from: trip[0], to: trip[1], cost: 3 });
  assert.equal(committedDistance(), 3);
  world.removeLink(link);
  world.setFace(query.locate(trip[1]).face, false);
  assert.equal(committedDistance(), Infinity);
});

test('a batch gives what single calls do, as objects or in an array', () => {
  const query = Mesh.open(artifact('quarry')).createQuery();
  const starts = Array.from({ length: 30 }, (_, seed) => query.randomPoint(at(2, 20), seed));
  const goals = [...starts.slice(1), at(8, 10)];
  const singles = starts.map((start, i) => query.findPath(start, goals[i]));
  assert.equal(singles.at(-1).status, 'goal-blocked');
  assert.deepEqual(query.findPaths(starts, goals), singles);
  const numbers = singles.flatMap(({ points }) => points.flatMap(Object.values));
  const into = new Float64Array(numbers.length);
  query.findPathsInto(starts, goals, into);
  assert.deepEqual([...into], numbers);
});

test('a path ends within range of a target, and if need be in sight of it', () => {
  const world = Mesh.open(artifact('quarry')).createWorld();
  world.addObstacle({ base: at(2, 20), halfSize: { x: 1, z: 1 } });
  world.commit();
  const query = world.createQuery();
  const near = query.findPathTo(at(2, 15), { within: 8, of: at(2, 25) });
  assert.ok(Math.abs(near.cost - 2) < 0.01);
  const goal = { within: 8, of: at(2, 25), inSight: true };
  const seen = query.findPathTo(at(2, 15), goal);
  assert.ok(seen.cost > 2.5 && query.canSee(seen.points.at(-1), goal.of));
  assert.equal(query.findPathToInto(at(2, 15), goal, new Float32Array(30)).cost, seen.cost);
  let status = query.beginTo(at(2, 15), goal);
  while (status === 'in-progress') status = query.advance(1);
  assert.deepEqual(query.finish(), seen);
  assert.throws(() => query.findPathTo(at(2, 15), { of: at(2, 25) }), /within must be a number/);
});

test('areas have costs that a query can change, and a path says where it enters each', () => {
  const mesh = Mesh.open(fixture('format-2/marsh.pfa'));
  const marsh = mesh.areas().findIndex(({ material }) => material === 'Marsh');
  assert.equal(mesh.areas()[marsh].cost, 4);
  const query = mesh.createQuery();
  const cost = () => Math.round(query.distance(at(5, 1), at(7, 1)) * 100) / 100;
  assert.equal(cost(), 8);
  query.setAreaCost('material:Marsh', 0.5);
  assert.equal(cost(), 1);
  query.setAreaCosts(mesh.areas().map(() => 3));
  assert.equal(cost(), 6);
  query.setAreaCost('material:Marsh', BLOCKED);
  assert.equal(cost(), Infinity);
  query.setAreaCosts(null);
  assert.equal(cost(), 8);
  assert.throws(() => query.setAreaCost('material:Lava', 2), { code: 'bad-argument' });

  const [start, entry] = query.crossings([at(1, 1), at(5, 1)]);
  assert.deepEqual([start.at, start.area === marsh, entry.area], [at(1, 1), false, marsh]);
  assert.ok(Math.abs(entry.at.x - 4) < 0.01);
  const toAndFro = Array.from({ length: 400 }, (_, i) => at(i % 2 ? 5 : 1, 1));
  assert.equal(query.crossings(toAndFro).length, 400);
  assert.equal(query.crossings([at(1, 1), at(-9, 1)]), null);
});

test('a snapshot keeps its obstacles until it is updated', () => {
  const world = Mesh.open(artifact('quarry')).createWorld();
  const snapshot = world.createSnapshot();
  const query = snapshot.createQuery();
  world.addObstacle({ base: at(2, 20), radius: 1 });
  world.commit();
  assert.equal(query.distance(at(2, 15), at(2, 25)), 10);
  snapshot.updateSnapshot();
  assert.ok(query.distance(at(2, 15), at(2, 25)) > 10.1);
});

test("a graph's labels agree with a search", () => {
  const graph = Graph.open(artifact('streets'));
  const trip = [graph.firstNode, graph.firstNode + graph.nodeCount - 1];
  const path = graph.createQuery().findPath(...trip);
  assert.deepEqual([path.points[0], path.points.at(-1)], trip);
  assert.deepEqual(graph.createQuery().findPaths([trip[0]], [trip[1]]), [path]);
  assert.equal(path.cost, graph.createQuery({ method: 'dijkstra' }).distance(...trip));
});
