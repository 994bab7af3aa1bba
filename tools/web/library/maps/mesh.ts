import * as c from '../native/declarations.js';
import { must } from '../native/errors.js';
import { type Bytes, calls, get, getText, reserve } from '../native/module.js';
import { MeshQuery } from '../queries/mesh-query.js';
import type { QueryOptions } from '../queries/query.js';
import { MeshWorld } from '../worlds/mesh-world.js';
import { BaseMap, openArtifact } from './map.js';

/** The ground that has one material and belongs to one object. Either name may be empty. */
export interface Area {
  material: string;
  object: string;
  /** For each unit of length, as the map was built. */
  cost: number;
}

/** A navigation mesh. A flat one lies in x and z. */
export class Mesh extends BaseMap {
  /** Opens a copy of a .pfa file's bytes. */
  static open(bytes: Bytes): Mesh {
    return new Mesh(openArtifact(bytes, 'mesh'));
  }

  /** None unless the mesh's source has names. Agents number their areas alike. */
  areas(agent?: string): Area[] {
    const map = this.enter();
    const number = this.agentNumber(agent);
    const result = reserve(c.pf_area.size);
    return Array.from({ length: calls.pf_map_area_count(map, number) }, (_, index) => {
      must(calls.pf_map_get_area(map, number, index, result));
      const { material, object, cost } = get(c.pf_area, result);
      return { material: getText(material), object: getText(object), cost };
    });
  }

  createQuery(options: QueryOptions = {}): MeshQuery {
    return new MeshQuery(this, undefined, options);
  }

  createWorld(): MeshWorld {
    return new MeshWorld(this);
  }
}
