export { init, type WasmSource } from './init.js';
export { type CostLayer } from './maps/cost-layer.js';
export { Graph } from './maps/graph.js';
export { Grid, type GridAgent, type GridOptions, type Moves, type Terrain } from './maps/grid.js';
export type { Method } from './maps/map.js';
export { type Area, Mesh } from './maps/mesh.js';
export { PfError, type ErrorCode, type Status } from './native/errors.js';
export { BLOCKED, type Cell, type Rectangle, type Vector } from './points.js';
export {
  Direction,
  type FlowField,
  type FlowOptions,
  type FlowStep,
} from './queries/flow-field.js';
export type { Goal, TargetSet } from './queries/goals.js';
export type { GridQuery } from './queries/grid-query.js';
export type { Crossing, Hit, MeshGoal, MeshQuery } from './queries/mesh-query.js';
export type { BatchPath, Path, PathInfo, PathOptions } from './queries/paths.js';
export type { Query, QueryOptions, Targets } from './queries/query.js';
export type { Edge, GridWorld } from './worlds/grid-world.js';
export type { MeshWorld, Obstacle } from './worlds/mesh-world.js';
export type { Link, WorldOptions } from './worlds/world.js';
