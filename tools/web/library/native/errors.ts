import { pf_status } from './declarations.js';

const outcomes = [
  'ok',
  'partial',
  'no-path',
  'start-blocked',
  'goal-blocked',
  'out-of-bounds',
  'in-progress',
  'short-buffer',
] as const;

/** What a question can come to in ordinary play. Anything else is thrown, as a PfError. */
export type Status = (typeof outcomes)[number];
export type ErrorCode = keyof typeof pf_status;

const reasons: Partial<Record<ErrorCode, string>> = {
  'out-of-bounds': 'a point lies outside the map',
  'out-of-memory': 'WebAssembly has no more memory',
  'out-of-nodes': "the search outgrew the query's nodeCapacity",
  'bad-argument': 'an argument is out of range, or does not suit this map or this moment',
  'unsupported-method': "the method's index is missing, or it would be wrong on this map",
  'stale-index': "the world's edits have outdated this method; use 'auto'",
  'world-changed': 'a commit has outdated this flow field or search',
  'not-an-artifact': 'these bytes are not a .pfa file from pfc',
  'wrong-version': 'a later release wrote these bytes',
  truncated: 'these bytes end too soon',
  damaged: 'these bytes are damaged',
  'too-many-links': 'the world has used all its linkCapacity',
  'wrong-map': 'these edits were saved from another map',
};

export class PfError extends Error {
  override readonly name = 'PfError';

  constructor(readonly code: ErrorCode) {
    super(code in reasons ? `${code}: ${reasons[code]}` : code);
  }
}

/** The names of one of the header's enums, by their numbers. */
export function namesOf<Name extends string>(table: Readonly<Record<Name, number>>): Name[] {
  const names: Name[] = [];
  for (const name in table) names[table[name]] = name;
  return names;
}

const codes = namesOf(pf_status);
const statuses = codes.map((code) => outcomes.find((name) => name === code));

export function must(status: number): void {
  if (status !== pf_status.ok) throw new PfError(codes[status]);
}

export function outcome(status: number): Status {
  const name = statuses[status];
  if (name === undefined) throw new PfError(codes[status]);
  return name;
}

export function succeeded(status: number): boolean {
  return outcome(status) === 'ok';
}
