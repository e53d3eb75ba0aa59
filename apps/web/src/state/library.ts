// The user's fights, rulesets and rosters. Each has a key of its own in the browser's storage, and is read from
// there at each use, so a tab never writes back an old copy of what another has changed.

import * as v from "valibot";

import { type Kept, type KeptAs, keptSchema } from "./state";
import { attempt, keysStored } from "./storage";

const prefix = "battlecalc-kept-";
const storedSchema = v.object({ changed: v.number(), kept: keptSchema });
type Stored = v.InferOutput<typeof storedSchema>;

/** No game's name starts as an id does. */
export const isId = (name: string) => name.startsWith("@");

export function newId(): string {
  return `@${Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("")}`;
}

/** An id that the same text always gives. It is the text's 64-bit FNV-1a hash. */
export function idFor(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `@${hash.toString(36)}`;
}

export class Library {
  /** What the browser refused to store, which lasts only as long as the page. Null is a deletion. */
  private readonly unsaved = new Map<string, string | null>();
  private readonly parsed = new Map<string, { text: string; stored: Stored | undefined }>();

  get saved(): boolean {
    return this.unsaved.size === 0;
  }

  get(id: string): Kept | undefined {
    return this.stored(id)?.kept;
  }

  find<Kind extends Kept["kind"]>(kind: Kind, id: string): KeptAs<Kind> | undefined {
    const kept = this.get(id);
    return kept?.kind === kind ? (kept as KeptAs<Kind>) : undefined;
  }

  /** The one that was changed last comes first. */
  all<Kind extends Kept["kind"]>(kind: Kind): (KeptAs<Kind> & { id: string; changed: number })[] {
    const stored = keysStored().flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
    return [...new Set([...stored, ...this.unsaved.keys()])]
      .flatMap((id) => {
        const kept = this.find(kind, id);
        return kept ? [{ ...kept, id, changed: this.stored(id)?.changed ?? 0 }] : [];
      })
      .sort((a, b) => b.changed - a.changed);
  }

  /** Undefined deletes it. */
  put(id: string, kept: Kept | undefined): void {
    const text = kept ? JSON.stringify({ changed: Date.now(), kept }) : null;
    this.unsaved.set(id, text);
    attempt(() => {
      if (text === null) localStorage.removeItem(prefix + id);
      else localStorage.setItem(prefix + id, text);
      this.unsaved.delete(id);
    });
  }

  add(kept: Kept): string {
    const id = newId();
    this.put(id, kept);
    return id;
  }

  private stored(id: string): Stored | undefined {
    const text = this.unsaved.has(id)
      ? this.unsaved.get(id)
      : attempt(() => localStorage.getItem(prefix + id));
    if (!text) return undefined;
    if (this.parsed.get(id)?.text !== text)
      this.parsed.set(id, { text, stored: attempt(() => v.parse(storedSchema, JSON.parse(text))) });
    return this.parsed.get(id)?.stored;
  }
}
