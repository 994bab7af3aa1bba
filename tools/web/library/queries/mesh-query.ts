import type { Mesh } from '../maps/mesh.js';
import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { must, outcome, type Status, succeeded } from '../native/errors.js';
import { arrayAt, calls, get, getAll, put, putAll, putText, reserve } from '../native/module.js';
import { listed, type Resource } from '../native/resource.js';
import { double, word } from '../native/scalars.js';
import { toPosition, toVector, type Vector, vector } from '../points.js';
import { type Path, type PathInfo, type PathOptions, toFlags } from './paths.js';
import { type PathCall, Query, type QueryOptions } from './query.js';

/** A point of a wall, on the ground. */
export interface Hit {
  point: Vector;
  distance: number;
  /** Level, of length 1, and pointing away from the wall. */
  normal: Vector;
}

/** The ground within range of a target, which may be blocked or off the mesh. */
export interface MeshGoal {
  /** In x and z, through walls too. */
  within: number;
  of: Vector;
  /** How far above or below the target the path may end. By default it is the range. */
  rise?: number;
  inSight?: boolean;
}

/** Where a path starts, or enters another area. */
export interface Crossing {
  at: Vector;
  /** It lies from `points[point]` on, and before the next. */
  point: number;
  /** Its place in the mesh's `areas()`. */
  area: number;
}

const USUAL_CROSSINGS = 256;

const pass = (point: Vector): number => put(vector, point);

function copy(address: number, count: number, into: Float32Array | Float64Array): void {
  const numbers = arrayAt(Float64Array, address, 3 * count);
  for (let at = 0; at < numbers.length; at += 3) {
    into[at] = numbers[at];
    into[at + 1] = numbers[at + 2];
    into[at + 2] = numbers[at + 1];
  }
}

function getHit(address: number): Hit {
  const hit = get(c.pf_mesh_hit, address);
  const normal = { x: hit.normal_x, y: 0, z: hit.normal_y };
  return { point: toVector(hit.point.position), distance: hit.distance, normal };
}

/**
 * Paths go into an array as x, y, z, x, y, z. Lengths are measured in x and z, and y picks between
 * floors. A call that walks from a point throws if that is not on open ground; `locate` finds some.
 */
export class MeshQuery extends Query<Vector, Float32Array | Float64Array> {
  /** Where each point that was moved lies on the mesh, which saves the next call a lookup. */
  readonly #hints = new WeakMap<Vector, number>();

  /** @internal */
  constructor(mesh: Mesh, world: Resource | undefined, options: QueryOptions) {
    super(mesh, world, options, {
      point: vector,
      pass,
      numbersPerPoint: 3,
      copy,
      path: calls.pf_mesh_path,
      paths: calls.pf_mesh_paths,
      distance: calls.pf_mesh_distance,
      distances: calls.pf_mesh_distances,
      reachable: calls.pf_mesh_reachable,
      next: calls.pf_mesh_next,
      begin: calls.pf_mesh_begin,
      finish: calls.pf_mesh_finish,
      targets: calls.pf_mesh_targets,
      nearest: calls.pf_mesh_nearest,
      matrix: calls.pf_mesh_matrix,
    });
  }

  /** Finds a cheapest path to any point that meets the goal. It needs 'auto' or 'polyanya'. */
  findPathTo(start: Vector, goal: MeshGoal, options?: PathOptions): Path<Vector> {
    return this.takePath(this.#searchTo(start, goal, options));
  }

  findPathToInto(
    start: Vector,
    goal: MeshGoal,
    into: Float32Array | Float64Array,
    options?: PathOptions,
  ): PathInfo {
    return this.takePathInto(this.#searchTo(start, goal, options), into);
  }

  /** The same in slices, as `begin`. */
  beginTo(start: Vector, goal: MeshGoal, options?: PathOptions): Status {
    return outcome(calls.pf_mesh_begin_to(...this.#aim(start, goal, options)));
  }

  /**
   * Changes what 'material:NAME' or 'object:NAME' costs this query, or keeps it out with BLOCKED.
   * While any area costs other than 1, only 'auto' and 'hpa' answer, and paths are near the best.
   */
  setAreaCost(selector: string, cost: number): void {
    must(calls.pf_query_set_area_cost(this.enter(), putText(selector), check.real(cost, 'cost')));
  }

  /** Likewise with a cost for each of the mesh's `areas()`. Null brings back the map's own. */
  setAreaCosts(costs: readonly number[] | null): void {
    const query = this.enter();
    const checked = (costs ?? []).map((cost) => check.real(cost, 'a cost'));
    must(calls.pf_query_set_area_costs(query, putAll(double, checked), checked.length));
  }

  /** A path's start, and each place where it enters another area; null if it cannot be walked. */
  crossings(points: readonly Vector[]): Crossing[] | null {
    const list = calls.pf_mesh_crossings.bind(
      null,
      this.enter(),
      putAll(vector, points),
      points.length,
    );
    const count = reserve(word.size);
    // Listing walks the whole path, so it is not done once more just to count.
    for (let room = USUAL_CROSSINGS; ; room = get(word, count)) {
      const found = reserve(room * c.pf_area_crossing.size);
      const status = outcome(list(found, room, count));
      if (status === 'short-buffer') continue;
      if (status !== 'ok') return null;
      return getAll(c.pf_area_crossing, found, get(word, count)).map(
        ({ position, point, area }) => ({ at: toVector(position), point, area }),
      );
    }
  }

  /** The nearest walkable point within `distance`, and its face; or null. */
  locate(point: Vector, distance = 0): { point: Vector; face: number } | null {
    const query = this.enter();
    const nearest = reserve(vector.size);
    const face = reserve(word.size);
    check.real(distance, 'distance');
    const found = succeeded(calls.pf_mesh_locate(query, pass(point), distance, nearest, face));
    return found ? { point: get(vector, nearest), face: get(word, face) } : null;
  }

  /** The height of the floor that a path from the point would start on, or null. */
  heightAt(point: Vector): number | null {
    const query = this.enter();
    const height = reserve(double.size);
    return succeeded(calls.pf_mesh_height(query, pass(point), height)) ? get(double, height) : null;
  }

  /** Moves `point` itself towards the target, sliding along walls. True if it gets there. */
  move(point: Vector, target: Vector): boolean {
    const query = this.enter();
    const kept = this.#putKept(point);
    const status = calls.pf_mesh_move(query, kept, pass(target));
    if (status !== c.pf_status.partial) must(status);
    const { position, hint } = get(c.pf_mesh_point, kept);
    Object.assign(point, toVector(position));
    this.#hints.set(point, hint);
    return status === c.pf_status.ok;
  }

  /** The first wall on a straight line along the ground, or null if there is none. */
  raycast(from: Vector, target: Vector): Hit | null {
    const query = this.enter();
    const hit = reserve(c.pf_mesh_hit.size);
    const status = calls.pf_mesh_raycast(query, this.#putKept(from), pass(target), hit);
    if (status === c.pf_status.partial) return getHit(hit);
    must(status);
    return null;
  }

  /** The nearest wall or drop on this floor within `radius`, or null. */
  nearestWall(from: Vector, radius: number): Hit | null {
    const query = this.enter();
    const hit = reserve(c.pf_mesh_hit.size);
    check.real(radius, 'radius');
    const status = calls.pf_mesh_nearest_wall(query, this.#putKept(from), radius, hit);
    if (status === c.pf_status['no-path']) return null;
    must(status);
    return getHit(hit);
  }

  /** A point that can be walked to within `radius`. The same seed gives the same point. */
  randomPoint(from: Vector, seed: number, radius = Infinity): Vector {
    const query = this.enter();
    const point = reserve(c.pf_mesh_point.size);
    const draw = [check.real(radius, 'radius'), check.wide(seed, 'seed')] as const;
    must(calls.pf_mesh_random_point(query, this.#putKept(from), ...draw, point));
    return toVector(get(c.pf_mesh_point, point).position);
  }

  canSee(from: Vector, to: Vector): boolean {
    return succeeded(calls.pf_mesh_sight(this.enter(), pass(from), pass(to)));
  }

  /** Whether a path that the game holds can still be walked. */
  isWalkable(points: readonly Vector[]): boolean {
    return succeeded(calls.pf_mesh_walkable(this.enter(), putAll(vector, points), points.length));
  }

  /** How far above or below the ground a path with `followGround` may run. */
  setGroundTolerance(height: number): void {
    must(calls.pf_mesh_set_ground_tolerance(this.enter(), check.real(height, 'height')));
  }

  /** The open ground, for debug drawing: nine numbers for each triangle, which faces up. */
  triangles(): Float32Array {
    const list = calls.pf_mesh_triangles.bind(null, this.enter());
    const [address, count] = listed(c.pf_mesh_triangle.size, list);
    const numbers = new Float32Array(9 * count);
    let written = 0;
    const write = ({ x, y, height }: c.pf_position): void => {
      numbers[written++] = x;
      numbers[written++] = height;
      numbers[written++] = y;
    };
    for (let i = 0; i < count; i++) {
      const triangle = get(c.pf_mesh_triangle, address + i * c.pf_mesh_triangle.size);
      write(triangle.a);
      write(triangle.c);
      write(triangle.b);
    }
    return numbers;
  }

  #aim(start: Vector, goal: MeshGoal, options?: PathOptions): [number, number, number, number] {
    const query = this.enter();
    const native = put(c.pf_mesh_goal, {
      target: toPosition(goal.of),
      range: check.real(goal.within, 'within'),
      rise: goal.rise ?? 0,
      flags: goal.inSight ? c.PF_GOAL_IN_SIGHT : 0,
    });
    return [query, pass(start), native, toFlags(options)];
  }

  #searchTo(start: Vector, goal: MeshGoal, options?: PathOptions): PathCall {
    return calls.pf_mesh_path_to.bind(null, ...this.#aim(start, goal, options));
  }

  #putKept(point: Vector): number {
    return put(c.pf_mesh_point, { position: toPosition(point), hint: this.#hints.get(point) ?? 0 });
  }
}
