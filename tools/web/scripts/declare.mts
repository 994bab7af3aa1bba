// declare HEADER OUTPUT: translates pf.h to TypeScript for 32-bit WebAssembly. Each call gets a
// signature, each struct a Layout, and each named enum a table of names. So the library holds no
// offset or number of its own, and a change to the header that breaks it fails the type check.
import { readFileSync, writeFileSync } from 'node:fs';

/** How a C type lies in memory. The functions give source text. */
interface Type {
  size: number;
  alignment: number;
  name: string;
  zero: string;
  read: (at: string) => string;
  write: (at: string, field: string) => string;
}

function scalar(size: number, accessor: string, check: string): Type {
  return {
    size,
    alignment: size,
    name: 'number',
    zero: '0',
    read: (at) => `Number(view.get${accessor}(${at}, true))`,
    write: (at, field) => `view.set${accessor}(${at}, ${check}(value.${field}, '${field}'), true)`,
  };
}

const word = scalar(4, 'Uint32', 'check.unsigned');
const types = new Map<string, Type>([
  ['int', scalar(4, 'Int32', 'check.signed')],
  ['int32_t', scalar(4, 'Int32', 'check.signed')],
  ['uint16_t', scalar(2, 'Uint16', 'check.unsigned')],
  ['uint32_t', word],
  ['uint64_t', scalar(8, 'BigUint64', 'check.wide')],
  ['size_t', word],
  ['pf_node', word],
  ['float', scalar(4, 'Float32', 'check.real')],
  ['double', scalar(8, 'Float64', 'check.real')],
]);

const roundUp = (size: number, to: number): number => Math.ceil(size / to) * to;

function declareEnum(name: string, body: string): string {
  let next = 0;
  const members = [...body.matchAll(/(PF_\w+)(?:\s*=\s*([^,]+))?/g)].map(([, member, given]) => {
    const value = given ? Number(given) : next;
    if (Number.isNaN(value)) throw new Error(`${member} must be a plain number`);
    next = value + 1;
    return { member, value };
  });
  if (!name) return members.map((m) => `export const ${m.member} = ${m.value};`).join('\n');

  types.set(name, word);
  const first = /^PF_[A-Z]+_/.exec(members[0].member)?.[0] ?? 'PF_';
  const prefix = members.every(({ member }) => member.startsWith(first)) ? first : 'PF_';
  const entries = members
    .filter(({ member }) => !member.endsWith('_COUNT'))
    .map(
      (m) => `'${m.member.slice(prefix.length).toLowerCase().replaceAll('_', '-')}': ${m.value}`,
    );
  return `export const ${name} = { ${entries.join(', ')} } as const;`;
}

function declareStruct(name: string, body: string): string {
  const fields: { field: string; type: Type; at: string }[] = [];
  let size = 0;
  const plain = body.replace(/\(\*(\w+)\)\([^)]*\)/g, '* $1');
  for (const line of plain.split(';').slice(0, -1)) {
    const [, typeName, names] = /^\s*(.*?[\s*])\s*(\w+(?:,\s*\w+)*)$/s.exec(line) ?? ['', '', ''];
    const type = typeName.includes('*') ? word : types.get(typeName.trim());
    if (!type) throw new Error(`${name} has a field of an unknown type: ${line.trim()}`);
    for (const field of names.split(/,\s*/)) {
      size = roundUp(size, type.alignment);
      fields.push({ field, type, at: `at + ${size}` });
      size += type.size;
    }
  }
  const alignment = Math.max(...fields.map(({ type }) => type.alignment));
  size = roundUp(size, alignment);
  types.set(name, {
    size,
    alignment,
    name,
    zero: `${name}.zero`,
    read: (at) => `${name}.read(view, ${at})`,
    write: (at, field) => `${name}.write(view, ${at}, value.${field})`,
  });
  return `export interface ${name} { ${fields.map((f) => `${f.field}: ${f.type.name}`).join('; ')} }
export const ${name}: Layout<${name}> = {
  size: ${size},
  zero: { ${fields.map((f) => `${f.field}: ${f.type.zero}`).join(', ')} },
  read: (view, at) => ({ ${fields.map((f) => `${f.field}: ${f.type.read(f.at)}`).join(', ')} }),
  write(view, at, value) { ${fields.map((f) => f.type.write(f.at, f.field)).join('; ')} },
};`;
}

/** WebAssembly passes a struct by its address, so all but 64-bit integers are numbers. */
const passedAs = (text: string): string => (/uint64_t(?!\*)/.test(text) ? 'bigint' : 'number');

function declareCall(result: string, name: string, parameters: string): string {
  const list = parameters === 'void' ? [] : parameters.split(',');
  const declared = list.map((text) => `${/\w+$/.exec(text)?.[0]}: ${passedAs(text)}`);
  return `  ${name}: (${declared.join(', ')}) => ${result === 'void' ? 'void' : passedAs(result)};`;
}

const header = readFileSync(process.argv[2], 'utf8').replace(/\/\*.*?\*\//gs, '');
const lines = [
  '// Generated from pf.h by scripts/declare.mts.',
  "import * as check from './check.js';",
  "import type { Layout } from './layout.js';",
  ...[...header.matchAll(/\b(enum|struct) (\w*) ?\{(.*?)\}/gs)].map(([, kind, name, body]) =>
    kind === 'enum' ? declareEnum(name, body) : declareStruct(name, body),
  ),
  ...[...header.matchAll(/#define (PF_\w+) UINT32_MAX/g)].map(
    ([, name]) => `export const ${name} = 0xffffffff;`,
  ),
  'export interface Calls {',
  ...[...header.matchAll(/^PF_API ([^(]*?)\s(pf_\w+)\((.*?)\);/gms)].map(([, result, name, list]) =>
    declareCall(result, name, list),
  ),
  '}\n',
];
writeFileSync(process.argv[3], lines.join('\n'));
