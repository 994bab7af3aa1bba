import type { Mesh } from '../maps/mesh.js';
import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { must } from '../native/errors.js';
import { calls, put, putAll } from '../native/module.js';
import { created } from '../native/resource.js';
import { toPosition, type Vector, vector } from '../points.js';
import { MeshQuery } from '../queries/mesh-query.js';
import type { QueryOptions } from '../queries/query.js';
import { type Link, World } from './world.js';

/** A length or a direction along the ground. */
interface Offset {
  x: number;
  z: number;
}

/** An upright cylinder, box or convex outline. Each agent keeps its radius from it. */
export type Obstacle = ({ radius: number } | { halfSize: Offset } | { corners: Offset[] }) & {
  /** The middle of its underside. */
  base: Vector;
  /** Where its own x axis points. */
  heading?: Offset;
  /** Without one, it takes ground from just the nearest floor. */
  height?: number;
};

const ALONG_X: Offset = { x: 1, z: 0 };
const toOffset = ({ x, z }: Offset): c.pf_offset => ({ x, y: check.real(z, 'z') });

function toShape(obstacle: Obstacle): Partial<c.pf_obstacle> {
  if ('radius' in obstacle) return { shape: c.pf_shape.cylinder, radius: obstacle.radius };
  if ('halfSize' in obstacle) {
    return { shape: c.pf_shape.box, half_size: toOffset(obstacle.halfSize) };
  }
  if (!obstacle.corners) throw new TypeError('an obstacle must have radius, halfSize or corners');
  const corners = putAll(c.pf_offset, obstacle.corners.map(toOffset));
  return { shape: c.pf_shape.outline, corners, corner_count: obstacle.corners.length };
}

export class MeshWorld extends World<Mesh> {
  createQuery(options: QueryOptions = {}): MeshQuery {
    return new MeshQuery(this.map, this, options);
  }

  createSnapshot(): MeshWorld {
    return new MeshWorld(this.map, {}, this);
  }

  /** Opens or closes a face. A query's `locate` finds its number. */
  setFace(face: number, open: boolean): void {
    must(calls.pf_world_set_face(this.enter(), check.unsigned(face, 'face'), open ? 1 : 0));
  }

  /** Returns the obstacle's number. */
  addObstacle(obstacle: Obstacle): number {
    const world = this.enter();
    const native = put(c.pf_obstacle, {
      ...c.pf_obstacle.zero,
      ...toShape(obstacle),
      base: toPosition(obstacle.base),
      heading: toOffset(obstacle.heading ?? ALONG_X),
      height: obstacle.height ?? 0,
    });
    return created((id) => calls.pf_world_add_obstacle(world, native, id));
  }

  moveObstacle(obstacle: number, base: Vector, heading: Offset = ALONG_X): void {
    const world = this.enter();
    const pose = [put(vector, base), put(c.pf_offset, toOffset(heading))] as const;
    must(calls.pf_world_move_obstacle(world, check.unsigned(obstacle, 'obstacle'), ...pose));
  }

  removeObstacle(obstacle: number): void {
    must(calls.pf_world_remove_obstacle(this.enter(), check.unsigned(obstacle, 'obstacle')));
  }

  /** Returns the link's number. */
  addLink({ from, to, cost, oneWay }: Link<Vector>): number {
    const world = this.enter();
    const ends = { from: toPosition(from), to: toPosition(to) };
    const native = put(c.pf_mesh_link, { ...ends, cost, one_way: oneWay ? 1 : 0 });
    return created((id) => calls.pf_world_add_mesh_link(world, native, id));
  }

  removeLink(link: number): void {
    must(calls.pf_world_remove_mesh_link(this.enter(), check.unsigned(link, 'link')));
  }
}
