import type { ComponentChildren } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";

import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import { search } from "../state/search";
import type { Texts } from "../state/state";
import { Problems } from "./problems";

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

/** Folds away the rarer stats. It names those that are set, and opens to show a mistake. */
export function More({ label = "More stats", fields, owners, entries, lazy, show }: Props) {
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
  const { close, loose } = search(fields, query);
  const byHelp = fields.filter(({ help }) => help.toLowerCase().includes(query.trim().toLowerCase()));
  const found = [...new Set([...close, ...loose, ...byHelp])];
  return (
    <details class="more" ref={details} onToggle={() => setOpened(true)}>
      <summary>
        {label}
        {set.length > 0 && <b> · {set.map(({ name }) => titleOf(name).toLowerCase()).join(", ")}</b>}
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
