import * as check from './check.js';
import type { Layout } from './layout.js';

/** A count, a node or an address. */
export const word: Layout<number> = {
  size: 4,
  zero: 0,
  read: (view, at) => view.getUint32(at, true),
  write: (view, at, value) => view.setUint32(at, check.unsigned(value, 'a node'), true),
};

export const double: Layout<number> = {
  size: 8,
  zero: 0,
  read: (view, at) => view.getFloat64(at, true),
  write: (view, at, value) => view.setFloat64(at, value, true),
};
