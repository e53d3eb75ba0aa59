import type { ComponentChildren } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";

import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import type { Texts } from "../state/state";
import { Problems } from "./problems";

interface Props {
  label?: string;
  fields: Field[];
  /** The paths of the units whose fields these are, and what was typed for them. */
  owners: readonly string[];
  entries: Texts[];
  children: ComponentChildren;
}

/** Folds away the rarer stats. It names those that are set, and opens to show a mistake. */
export function More({ label = "More stats", fields, owners, entries, children }: Props) {
  const details = useRef<HTMLDetailsElement>(null);
  const paths = owners.flatMap((owner) => fields.map(({ name }) => `${owner}.${name}`));
  const wrong = useContext(Problems).some((problem) => paths.includes(problem.path));
  useEffect(() => {
    if (wrong && details.current) details.current.open = true;
  }, [wrong]);

  if (fields.length === 0) return null;
  const set = fields.filter((field) =>
    entries.some((entry) => entry[field.name] && entry[field.name] !== field.default),
  );
  return (
    <details class="more" ref={details}>
      <summary>
        {label}
        {set.length > 0 && <b> · {set.map(({ name }) => titleOf(name).toLowerCase()).join(", ")}</b>}
      </summary>
      {children}
    </details>
  );
}
