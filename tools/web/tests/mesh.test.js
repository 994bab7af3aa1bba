import assert from 'node:assert/strict';
import test from 'node:test';
import { artifact, Graph, Mesh } from './library.js';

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

test("a graph's labels agree with a search", () => {
  const graph = Graph.open(artifact('streets'));
  const trip = [graph.firstNode, graph.firstNode + graph.nodeCount - 1];
  const path = graph.createQuery().findPath(...trip);
  assert.deepEqual([path.points[0], path.points.at(-1)], trip);
  assert.equal(path.cost, graph.createQuery({ method: 'dijkstra' }).distance(...trip));
});
