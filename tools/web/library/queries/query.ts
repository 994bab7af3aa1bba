import type { BaseMap, Method } from '../maps/map.js';
import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { must, outcome, type Status, succeeded } from '../native/errors.js';
import type { Layout } from '../native/layout.js';
import { arrayAt, calls, get, getAll, put, putAll, reserve } from '../native/module.js';
import { created, Resource } from '../native/resource.js';
import { double, word } from '../native/scalars.js';
import { type BatchPath, type Path, type PathInfo, type PathOptions, toFlags } from './paths.js';

export interface QueryOptions {
  /** By default 'auto', the fastest exact one for the map as it is. */
  method?: Method;
  /** Those that `use` may select later. */
  otherMethods?: readonly Method[];
  agent?: string;
  /** How many nodes an online search may hold. The default is enough for any query. */
  nodeCapacity?: number;
  /** Above 1, a named A* or jump point search is faster, and costs at most this times the best. */
  weight?: number;
}

/** @internal What differs between grids, meshes and graphs. */
export interface MapKind<Point, Numbers> {
  point: Layout<Point>;
  /** Makes a point an argument. */
  pass: (point: Point) => number;
  numbersPerPoint: number;
  copy: (address: number, count: number, into: Numbers) => void;
  path: c.Calls['pf_grid_path'];
  paths: c.Calls['pf_grid_paths'];
  distance: c.Calls['pf_grid_distance'];
  distances: c.Calls['pf_grid_distances'];
  reachable: c.Calls['pf_grid_reachable'];
  next: c.Calls['pf_grid_next'];
  begin: c.Calls['pf_grid_begin'];
  finish: c.Calls['pf_grid_finish'];
  targets: c.Calls['pf_grid_targets'];
  nearest: c.Calls['pf_grid_nearest'];
  matrix: c.Calls['pf_grid_matrix'];
}

/** @internal A call that writes a path. */
export type PathCall = (points: number, capacity: number, path: number) => number;

/** A longer path takes a second call, which only copies it. */
const USUAL_POINTS = 16384;
/** Those of a batch's paths that do not fit this much each, on average, are searched for again. */
const USUAL_POINTS_IN_BATCH = 512;
const MOST_POINTS_IN_BATCH = 1 << 22;

/** Points that are prepared once, to be asked about many times. */
export class Targets extends Resource {
  /** @internal */
  constructor(
    address: number,
    map: BaseMap,
    readonly length: number,
  ) {
    super(address, calls.pf_targets_destroy, map);
  }
}

function createQuery(map: BaseMap, world: Resource | undefined, options: QueryOptions): number {
  const address = map.enter();
  const number = (method: Method): number => check.member(c.pf_method, method, 'method');
  const settings = put(c.pf_query_options, {
    ...c.pf_query_options.zero,
    world: world?.address ?? 0,
    agent: map.agentNumber(options.agent),
    method: number(options.method ?? 'auto'),
    other_methods: (options.otherMethods ?? []).reduce((bits, m) => bits | (1 << number(m)), 0),
    node_capacity: options.nodeCapacity ?? 0,
    weight: options.weight ?? 0,
  });
  return created((query) => calls.pf_query_create(address, settings, query));
}

/** Asks about a map, or a world as last committed. Keep it: it holds all that a search needs. */
export class Query<Point, Numbers extends ArrayLike<number>> extends Resource {
  readonly #map: BaseMap;
  readonly #kind: MapKind<Point, Numbers>;

  /** @internal */
  constructor(
    map: BaseMap,
    world: Resource | undefined,
    options: QueryOptions,
    kind: MapKind<Point, Numbers>,
  ) {
    super(createQuery(map, world, options), calls.pf_query_destroy, world ?? map);
    this.#map = map;
    this.#kind = kind;
  }

  /** Selects one of the methods that the query was created with. */
  use(method: Method): void {
    must(calls.pf_query_use(this.enter(), check.member(c.pf_method, method, 'method')));
  }

  findPath(start: Point, goal: Point, options?: PathOptions): Path<Point> {
    return this.takePath(this.#search(start, goal, options));
  }

  /** Writes the points' numbers one after another, and makes no object for any of them. */
  findPathInto(start: Point, goal: Point, into: Numbers, options?: PathOptions): PathInfo {
    return this.takePathInto(this.#search(start, goal, options), into);
  }

  /** A path from each start to the goal of the same index. Each is what `findPath` gives. */
  findPaths(
    starts: readonly Point[],
    goals: readonly Point[],
    options?: PathOptions,
  ): Path<Point>[] {
    const room = Math.min(
      USUAL_POINTS + USUAL_POINTS_IN_BATCH * starts.length,
      MOST_POINTS_IN_BATCH,
    );
    const { address, paths } = this.#runBatch(starts, goals, room, options);
    const { point } = this.#kind;
    const found = paths.map(({ status, cost, first, count }) => ({
      status,
      cost,
      points: status === 'short-buffer' ? [] : getAll(point, address + first * point.size, count),
    }));
    return found.map((path, i) =>
      path.status === 'short-buffer' ? this.findPath(starts[i], goals[i], options) : path,
    );
  }

  /**
   * Writes those paths' numbers one after another. A path with 'short-buffer' did not fit, and took
   * no room; the sum of all the counts is how many points the array must hold.
   */
  findPathsInto(
    starts: readonly Point[],
    goals: readonly Point[],
    into: Numbers,
    options?: PathOptions,
  ): BatchPath[] {
    const room = Math.floor(into.length / this.#kind.numbersPerPoint);
    const { address, paths } = this.#runBatch(starts, goals, room, options);
    let written = 0;
    for (const { status, count } of paths) if (status !== 'short-buffer') written += count;
    this.#kind.copy(address, written, into);
    return paths;
  }

  /** What the path would cost, or Infinity. */
  distance(start: Point, goal: Point): number {
    const query = this.enter();
    const { distance, pass } = this.#kind;
    const cost = reserve(double.size);
    return succeeded(distance(query, pass(start), pass(goal), cost)) ? get(double, cost) : Infinity;
  }

  /** The distance from each start to the goal of the same index. */
  distances(starts: readonly Point[], goals: readonly Point[], into?: Float64Array): Float64Array {
    const query = this.enter();
    const { distances, point } = this.#kind;
    check.length(goals, starts.length, 'goals');
    return takeCosts(starts.length, into, (costs) => {
      const statuses = reserve(word.size * starts.length);
      const ends = [putAll(point, starts), putAll(point, goals)] as const;
      must(distances(query, ...ends, starts.length, costs, statuses));
      getAll(word, statuses, starts.length).forEach(outcome);
    });
  }

  isReachable(start: Point, goal: Point): boolean {
    const { reachable, pass } = this.#kind;
    return succeeded(reachable(this.enter(), pass(start), pass(goal)));
  }

  /** The path's second waypoint, the start if it has only one, or null if there is no path. */
  next(start: Point, goal: Point, options?: PathOptions): Point | null {
    const query = this.enter();
    const { next, pass, point } = this.#kind;
    const result = reserve(point.size);
    const status = outcome(next(query, pass(start), pass(goal), toFlags(options), result));
    return status === 'ok' || status === 'partial' ? get(point, result) : null;
  }

  /** Starts a search in slices: advance while it is 'in-progress', and then finish. */
  begin(start: Point, goal: Point, options?: PathOptions): Status {
    const { begin, pass } = this.#kind;
    return outcome(begin(this.enter(), pass(start), pass(goal), toFlags(options)));
  }

  /** Expands up to `budget` nodes. */
  advance(budget: number): Status {
    return outcome(calls.pf_query_advance(this.enter(), check.wide(budget, 'budget')));
  }

  /** The path of the last search, whether that was in slices or not. */
  finish(): Path<Point> {
    return this.takePath(this.#kind.finish.bind(null, this.enter()));
  }

  finishInto(into: Numbers): PathInfo {
    return this.takePathInto(this.#kind.finish.bind(null, this.enter()), into);
  }

  /** Where the last path takes links: each leads to `points[point]` from the point before. */
  linksTaken(): { point: number; link: number }[] {
    const query = this.enter();
    const address = reserve(c.pf_query_report.size);
    calls.pf_query_get_report(query, address);
    const report = get(c.pf_query_report, address);
    return getAll(c.pf_link_use, report.links, report.link_count);
  }

  createTargets(points: readonly Point[]): Targets {
    const query = this.enter();
    const { targets, point } = this.#kind;
    const address = created((made) => targets(query, putAll(point, points), points.length, made));
    return new Targets(address, this.#map, points.length);
  }

  /** The target that is cheapest to reach, or null if none can be reached. */
  nearest(start: Point, targets: Targets): { index: number; cost: number } | null {
    const query = this.enter();
    const { nearest, pass } = this.#kind;
    const index = reserve(word.size);
    const cost = reserve(double.size);
    const status = nearest(query, pass(start), this.#map.addressOfOwn(targets), index, cost);
    return succeeded(status) ? { index: get(word, index), cost: get(double, cost) } : null;
  }

  /** Distances, with a row for each start and a column for each target. */
  matrix(starts: readonly Point[], targets: Targets, into?: Float64Array): Float64Array {
    const query = this.enter();
    const { matrix, point } = this.#kind;
    const columns = this.#map.addressOfOwn(targets);
    return takeCosts(starts.length * targets.length, into, (costs) =>
      must(matrix(query, putAll(point, starts), starts.length, columns, costs)),
    );
  }

  #search(start: Point, goal: Point, options?: PathOptions): PathCall {
    const query = this.enter();
    const { path, pass } = this.#kind;
    return (points, capacity, result) =>
      path(query, pass(start), pass(goal), toFlags(options), points, capacity, result);
  }

  #runBatch(
    starts: readonly Point[],
    goals: readonly Point[],
    room: number,
    options?: PathOptions,
  ): { address: number; paths: BatchPath[] } {
    const query = this.enter();
    const { paths, point } = this.#kind;
    check.length(goals, starts.length, 'goals');
    const ends = [putAll(point, starts), putAll(point, goals)] as const;
    const results = reserve(starts.length * c.pf_batch_path.size);
    const address = reserve(room * point.size);
    outcome(paths(query, ...ends, starts.length, toFlags(options), address, room, results));
    const found = getAll(c.pf_batch_path, results, starts.length);
    return {
      address,
      paths: found.map(({ status, cost, first, count }) => ({
        status: outcome(status),
        cost,
        first,
        count,
      })),
    };
  }

  #run(call: PathCall, capacity: number): PathInfo & { address: number } {
    const result = put(c.pf_path, { cost: Infinity, count: 0 });
    const address = reserve(capacity * this.#kind.point.size);
    const status = outcome(call(address, capacity, result));
    const { cost, count } = get(c.pf_path, result);
    if (status !== 'short-buffer') return { status, cost, count, address };
    return this.#run(this.#kind.finish.bind(null, this.address), count);
  }

  /** @internal */
  takePath(call: PathCall): Path<Point> {
    const { status, cost, count, address } = this.#run(call, USUAL_POINTS);
    return { status, cost, points: getAll(this.#kind.point, address, count) };
  }

  /** @internal */
  takePathInto(call: PathCall, into: Numbers): PathInfo {
    const { status, cost, count, address } = this.#run(call, USUAL_POINTS);
    const fits = count * this.#kind.numbersPerPoint <= into.length;
    if (fits) this.#kind.copy(address, count, into);
    return { status: fits ? status : 'short-buffer', cost, count };
  }
}

function takeCosts(
  count: number,
  into: Float64Array | undefined,
  call: (costs: number) => void,
): Float64Array {
  const address = reserve(count * double.size);
  const costs = into ?? new Float64Array(count);
  check.length(costs, count, 'into');
  call(address);
  costs.set(arrayAt(Float64Array, address, count));
  return costs;
}
