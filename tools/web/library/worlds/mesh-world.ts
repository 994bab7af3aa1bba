import type { Mesh } from '../maps/mesh.js';
import * as check from '../native/check.js';
import { must } from '../native/errors.js';
import { calls } from '../native/module.js';
import { MeshQuery } from '../queries/mesh-query.js';
import type { QueryOptions } from '../queries/query.js';
import { World } from './world.js';

export class MeshWorld extends World<Mesh> {
  createQuery(options: QueryOptions = {}): MeshQuery {
    return new MeshQuery(this.map, this, options);
  }

  /** Opens or closes a face. A query's `locate` finds its number. */
  setFace(face: number, open: boolean): void {
    must(calls.pf_world_set_face(this.enter(), check.unsigned(face, 'face'), open ? 1 : 0));
  }
}
