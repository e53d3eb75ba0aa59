// The browser's storage. A tab reads its own copy first, so that two tabs never change each other's page.

import * as v from "valibot";

export interface Shelf {
  read: <T>(key: string, schema: v.GenericSchema<unknown, T>) => T | undefined;
  /** False if the browser refused. `tabOnly` keeps it from later visits. */
  write: (key: string, value: unknown, tabOnly?: boolean) => boolean;
}

/** Even naming a storage throws in a browser that is set to keep nothing. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const browserShelf: Shelf = {
  read: (key, schema) => {
    const from = (storage: Storage) =>
      v.parse(schema, JSON.parse(storage.getItem(`battlecalc-${key}`) ?? ""));
    return attempt(() => from(sessionStorage)) ?? attempt(() => from(localStorage));
  },
  write: (key, value, tabOnly) => {
    const to = (storage: Storage) => {
      storage.setItem(`battlecalc-${key}`, JSON.stringify(value));
      return true;
    };
    const kept = [attempt(() => to(sessionStorage)), tabOnly || attempt(() => to(localStorage))];
    return kept.every(Boolean);
  },
};
