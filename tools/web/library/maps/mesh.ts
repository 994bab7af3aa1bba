import type { Bytes } from '../native/module.js';
import { MeshQuery } from '../queries/mesh-query.js';
import type { QueryOptions } from '../queries/query.js';
import { MeshWorld } from '../worlds/mesh-world.js';
import { BaseMap, openArtifact } from './map.js';

/** A navigation mesh. A flat one lies in x and z. */
export class Mesh extends BaseMap {
  /** Opens a copy of a .pfa file's bytes. */
  static open(bytes: Bytes): Mesh {
    return new Mesh(openArtifact(bytes, 'mesh'));
  }

  createQuery(options: QueryOptions = {}): MeshQuery {
    return new MeshQuery(this, undefined, options);
  }

  createWorld(): MeshWorld {
    return new MeshWorld(this);
  }
}
