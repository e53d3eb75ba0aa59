// The browser's storage, which all tabs share but for their `sessionStorage`.

import * as v from "valibot";

/** Even naming a storage throws in a browser that is set to keep nothing. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export function readFrom<T>(
  storage: Storage,
  key: string,
  schema: v.GenericSchema<unknown, T>,
): T | undefined {
  return attempt(() => v.parse(schema, JSON.parse(storage.getItem(`battlecalc-${key}`) ?? "")));
}

/** This tab's own value, or else the last that any tab wrote. */
export function readForTab<T>(key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  return attempt(() => readFrom(sessionStorage, key, schema) ?? readFrom(localStorage, key, schema));
}

export function writeForTab(key: string, value: unknown): void {
  const text = JSON.stringify(value);
  attempt(() => sessionStorage.setItem(`battlecalc-${key}`, text));
  attempt(() => localStorage.setItem(`battlecalc-${key}`, text));
}

export const keysStored = () => attempt(() => Object.keys(localStorage)) ?? [];
