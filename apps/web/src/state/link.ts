// A share link's fragment is `v1.` and then the state as JSON, deflated, in URL-safe base64.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";

import { type State, stateSchema } from "./state";

const version = 1;
const maxStateBytes = 4 << 20;

export function fragmentOf(state: State): string {
  const packed = btoa(strFromU8(deflateSync(strToU8(JSON.stringify(state))), true));
  return `v${version}.${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Throws an Error that tells the user why the link cannot be read. */
export function stateOf(fragment: string): State {
  const [, written, packed = ""] = /^v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(written) > version) throw new Error("This link was made by a newer battlecalc than this one.");
  try {
    const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
    const json = strFromU8(inflateSync(bytes, { out: new Uint8Array(maxStateBytes) }));
    return v.parse(stateSchema, JSON.parse(json));
  } catch {
    throw new Error("This link is damaged or cut short, so it could not be opened.");
  }
}
