import type { Mesh } from '../maps/mesh.js';
import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { must, succeeded } from '../native/errors.js';
import { arrayAt, calls, get, getAll, put, putAll, reserve } from '../native/module.js';
import { listed, type Resource } from '../native/resource.js';
import { double, word } from '../native/scalars.js';
import { toPosition, toVector, type Vector, vector } from '../points.js';
import { Query, type QueryOptions } from './query.js';

/** A point of a wall, on the ground. */
export interface Hit {
  point: Vector;
  distance: number;
  /** Level, of length 1, and pointing away from the wall. */
  normal: Vector;
}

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
    const triangles = getAll(c.pf_mesh_triangle, ...listed(c.pf_mesh_triangle.size, list));
    const corners = triangles.flatMap((triangle) => [triangle.a, triangle.c, triangle.b]);
    return Float32Array.from(corners.flatMap(({ x, y, height }) => [x, height, y]));
  }

  #putKept(point: Vector): number {
    return put(c.pf_mesh_point, { position: toPosition(point), hint: this.#hints.get(point) ?? 0 });
  }
}
