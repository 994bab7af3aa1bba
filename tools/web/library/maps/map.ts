import * as check from '../native/check.js';
import * as c from '../native/declarations.js';
import { namesOf } from '../native/errors.js';
import { type Bytes, calls, enter, get, getText, put, putBytes } from '../native/module.js';
import { created, Resource } from '../native/resource.js';

export type Method = keyof typeof c.pf_method;
type Kind = keyof typeof c.pf_map_kind;

function readInfo(map: number): c.pf_map_info {
  const info = put(c.pf_map_info, c.pf_map_info.zero);
  calls.pf_map_get_info(map, info);
  return get(c.pf_map_info, info);
}

/** @internal */
export function openArtifact(bytes: Bytes, kind: Kind): number {
  enter();
  const options = put(c.pf_open_options, { ...c.pf_open_options.zero, flags: c.PF_OPEN_COPY });
  const map = created((result) => calls.pf_map_open_bytes(...putBytes(bytes), options, result));
  const found = namesOf(c.pf_map_kind)[readInfo(map).kind];
  if (found === kind) return map;
  calls.pf_map_close(map);
  throw new TypeError(`this artifact holds a ${found}, not a ${kind}`);
}

/** What grids, meshes and graphs share. A map never changes; a world holds a game's edits. */
export abstract class BaseMap extends Resource {
  /** The agents' names. The first is the default. */
  readonly agents: readonly string[];
  /** @internal */
  readonly info: c.pf_map_info;

  /** @internal */
  constructor(address: number) {
    super(address, calls.pf_map_close);
    this.info = readInfo(address);
    this.agents = Array.from({ length: this.info.agent_count }, (_, agent) =>
      getText(calls.pf_map_agent_name(address, agent)),
    );
  }

  /** Whether a query can be created with this method. */
  supports(method: Method, agent?: string): boolean {
    const number = check.member(c.pf_method, method, 'method');
    return calls.pf_map_supports(this.address, this.agentNumber(agent), number) !== 0;
  }

  /** @internal */
  agentNumber(name: string | undefined, fallback = 0): number {
    if (name === undefined) return fallback;
    return check.member(Object.fromEntries(this.agents.map((key, i) => [key, i])), name, 'agent');
  }

  /** @internal The address of something that must have been made from this map. */
  addressOfOwn(resource: Resource): number {
    if (resource.owner !== this) throw new TypeError('that object was made from another map');
    return resource.address;
  }
}
