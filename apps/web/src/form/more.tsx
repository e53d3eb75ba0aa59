import type { ComponentChildren } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";

import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import { search } from "../state/search";
import type { Texts } from "../state/state";
import { isWide } from "./field-input";
import { Problems } from "./problems";
import { recordInWords } from "./records";

interface Props {
  label?: string;
  fields: Field[];
  /** The paths of the units whose fields these are, and what was typed for them. */
  owners: readonly string[];
  entries: Texts[];
  /** Nothing is drawn until it is opened. */
  lazy?: boolean;
  show: (fields: Field[]) => ComponentChildren;
}

/** More than these get a box that searches them. */
const manyFields = 12;

/** Boxes, then switches, then whatever takes a whole row, so that each row holds things of one height. */
const rankOf = (field: Field) => (isWide(field) ? 2 : Number(field.type === "flag"));

/** Folds away the rarer stats. It names those that are set, and opens to show a mistake. */
export function More({ label, fields, owners, entries, lazy, show }: Props) {
  const [opened, setOpened] = useState(false);
  const [query, setQuery] = useState("");
  const details = useRef<HTMLDetailsElement>(null);
  const paths = owners.flatMap((owner) => fields.map(({ name }) => `${owner}.${name}`));
  const wrong = useContext(Problems).some((problem) => paths.includes(problem.path));
  useEffect(() => {
    if (wrong && details.current) details.current.open = true;
    if (wrong) setQuery("");
  }, [wrong]);

  if (fields.length === 0) return null;
  const set = fields.filter((field) =>
    entries.some((entry) => entry[field.name] && entry[field.name] !== field.default),
  );
  const lower = (name: string) => titleOf(name).toLowerCase();
  const first = fields
    .slice(0, manyFields)
    .map(({ name }) => lower(name))
    .join(", ");
  const inWords = (field: Field) =>
    (entries.length === 1 && !field.item && recordInWords([field], entries[0] ?? {}).toLowerCase()) ||
    lower(field.name);
  const ordered = [...fields].sort((a, b) => rankOf(a) - rankOf(b));
  const { close, loose } = search(ordered, query);
  const byHelp = ordered.filter(({ help }) => help.toLowerCase().includes(query.trim().toLowerCase()));
  const found = [...new Set([...close, ...loose, ...byHelp])];
  return (
    <details class="more" ref={details} onToggle={() => setOpened(true)}>
      <summary class={label === undefined && set.length === 0 ? "hinting" : undefined}>
        {label ?? (set.length > 0 ? "More" : `More: ${first}`)}
        {set.length > 0 && <b> · {set.map(inWords).join(", ")}</b>}
      </summary>
      {fields.length > manyFields && (
        <input
          type="search"
          aria-label="Find a stat"
          placeholder={`Find among ${fields.length}…`}
          autocomplete="off"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      )}
      {(opened || !lazy) && show(found)}
      {found.length === 0 && <p class="muted small">Nothing has that name</p>}
    </details>
  );
}
