import * as check from './native/check.js';
import { PF_TERRAIN_BLOCKED, pf_position, type pf_rectangle } from './native/declarations.js';
import type { Layout } from './native/layout.js';

/** A cell of a grid. y grows downwards. */
export interface Cell {
  x: number;
  y: number;
}

/** Cells from the top left one. A cell is a rectangle too, since the sizes default to 1. */
export interface Rectangle extends Cell {
  width?: number;
  height?: number;
}

/** A place on a mesh, with y up, as in three.js and Babylon.js. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** The cost of a cell that cannot be entered. Plain ground costs 1. */
export const BLOCKED = Infinity;

/** @internal */
export function toTerrain(cost: number): number {
  return cost === BLOCKED ? PF_TERRAIN_BLOCKED : check.hundredths(cost, 1, 0xffff);
}

/** @internal */
export function toRectangle({ x, y, width = 1, height = 1 }: Rectangle): pf_rectangle {
  return { corner: { x, y }, width, height };
}

/** @internal */
export function toPosition({ x, y, z }: Vector): pf_position {
  return { x, y: check.real(z, 'z'), height: check.real(y, 'y') };
}

/** @internal */
export function toVector({ x, y, height }: pf_position): Vector {
  return { x, y: height, z: y };
}

/** @internal */
export const vector: Layout<Vector> = {
  size: pf_position.size,
  zero: toVector(pf_position.zero),
  read: (view, at) => toVector(pf_position.read(view, at)),
  write: (view, at, value) => pf_position.write(view, at, toPosition(value)),
};
