import * as c from '../native/declarations.js';
import type { Status } from '../native/errors.js';

export interface PathOptions {
  /** Grids: lists every cell, and not just the waypoints. */
  steps?: boolean;
  /** Grids: drops each waypoint whose neighbours see each other. */
  smooth?: boolean;
  /** If the goal cannot be reached, gives 'partial' and a path to the nearest point that can. */
  closest?: boolean;
  /** If the start is blocked, first goes straight to the nearest open point. */
  stepOut?: boolean;
  /** Meshes: adds points so that the path keeps to the ground's height. */
  followGround?: boolean;
}

export interface Path<Point> {
  status: Status;
  /** Infinity if there is no path. */
  cost: number;
  /** From the start to the goal; empty if there is no path. */
  points: Point[];
}

/** A path whose points went into the caller's array. */
export interface PathInfo {
  /** 'short-buffer' if the array has no room for `count` points. It is then untouched. */
  status: Status;
  cost: number;
  count: number;
}

/** One of many paths that went into the caller's array. */
export interface BatchPath extends PathInfo {
  /** How many points come before its own in the array. */
  first: number;
}

/** @internal */
export function toFlags(options?: PathOptions): number {
  if (!options) return 0;
  return (
    (options.steps ? c.PF_STEPS : 0) |
    (options.smooth ? c.PF_SMOOTH : 0) |
    (options.closest ? c.PF_CLOSEST : 0) |
    (options.stepOut ? c.PF_STEP_OUT : 0) |
    (options.followGround ? c.PF_FOLLOW_GROUND : 0)
  );
}
