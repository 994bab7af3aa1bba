// WebAssembly turns any value into a number of the right size, so 1.5 or undefined would name a cell.

function refuse(name: string, wanted: string, value: unknown): never {
  const shown = typeof value === 'string' ? `'${value}'` : String(value);
  throw new RangeError(`${name} must be ${wanted}, but is ${shown}`);
}

export function signed(value: number, name: string): number {
  return (value | 0) === value ? value : refuse(name, 'a 32-bit whole number', value);
}

export function unsigned(value: number, name: string): number {
  return value >>> 0 === value ? value : refuse(name, 'a 32-bit whole number from 0 up', value);
}

/** Infinity is the largest such number. */
export function wide(value: number, name: string): bigint {
  const capped = Math.min(value, Number.MAX_SAFE_INTEGER);
  const whole = Number.isInteger(capped) && capped >= 0;
  return whole ? BigInt(capped) : refuse(name, 'a whole number from 0 up', value);
}

export function real(value: number, name: string): number {
  return typeof value === 'number' && !Number.isNaN(value)
    ? value
    : refuse(name, 'a number', value);
}

export function member(table: Readonly<Record<string, number>>, key: string, name: string): number {
  if (Object.hasOwn(table, key)) return table[key];
  return refuse(name, `one of ${Object.keys(table).join(', ')}`, key);
}

export function length(array: ArrayLike<unknown>, wanted: number, name: string): void {
  if (array.length !== wanted) refuse(`the length of ${name}`, String(wanted), array.length);
}

/** A cost in the runtime's unit. It must come to `least` to `most` of them. */
export function hundredths(cost: number, least: number, most: number): number {
  const scaled = Math.round(real(cost, 'a cost') * 100);
  if (scaled >= least && scaled <= most) return scaled;
  return refuse('a cost', `from ${least / 100} to ${most / 100}, or BLOCKED`, cost);
}
