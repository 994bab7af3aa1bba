import { unsigned } from '../native/check.js';
import { arrayAt, type Bytes, calls } from '../native/module.js';
import { word } from '../native/scalars.js';
import { Query, type QueryOptions } from '../queries/query.js';
import { BaseMap, openArtifact } from './map.js';

/** A graph, whose points are the numbers of its nodes. */
export class Graph extends BaseMap {
  readonly firstNode: number = this.info.first_node;
  readonly nodeCount: number = this.info.node_count;

  /** Opens a copy of a .pfa file's bytes. */
  static open(bytes: Bytes): Graph {
    return new Graph(openArtifact(bytes, 'graph'));
  }

  createQuery(options: QueryOptions = {}): Query<number, Uint32Array> {
    return new Query(this, undefined, options, {
      point: word,
      pass: (node) => unsigned(node, 'a node'),
      numbersPerPoint: 1,
      copy: (address, count, into) => into.set(arrayAt(Uint32Array, address, count)),
      path: calls.pf_graph_path,
      paths: calls.pf_graph_paths,
      distance: calls.pf_graph_distance,
      distances: calls.pf_graph_distances,
      reachable: calls.pf_graph_reachable,
      next: calls.pf_graph_next,
      begin: calls.pf_graph_begin,
      finish: calls.pf_graph_finish,
      targets: calls.pf_graph_targets,
      nearest: calls.pf_graph_nearest,
      matrix: calls.pf_graph_matrix,
    });
  }
}
