import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";

import { countIn, search } from "../state/search";

export interface Choice {
  name: string;
  id?: string;
  detail: string;
  /** `count` is a number that was typed with the name. */
  pick: (count?: string) => void;
}

interface Props {
  label: string;
  /** What the box shows while it is not being searched. */
  current?: string;
  /** What it shows while it is blank, if that is less than its label. */
  hint?: string;
  /** What its list says when there is nothing to choose. */
  empty?: string;
  /** It takes a count with the name, as in "4 goblin". */
  counts?: boolean;
  choices: () => Choice[];
  /** One more choice, which makes something of the text itself. Enter takes it unless a name is close. */
  otherwise?: (name: string, typed: string) => Choice | undefined;
}

/** The choice that keeps a unit as it is, under the name that was typed. */
export function renaming(typed: string, pick: () => void): Choice | undefined {
  return typed ? { name: `Call it ${typed}`, detail: "It keeps its stats", pick } : undefined;
}

const maxShown = 300;

/** A box that lists a roster and narrows it as the user types. */
export function UnitPicker({ label, current = "", hint = label, empty, counts, choices, otherwise }: Props) {
  const id = useId();
  const [query, setQuery] = useState<string>();
  const [active, setActive] = useState(0);
  const box = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLUListElement>(null);
  const open = query !== undefined;
  const all = open ? choices() : [];
  const whole = search(all, query ?? "");
  // A name may start or end with a number of its own.
  const { count, name } =
    counts && whole.close.length === 0 ? countIn(query ?? "") : { count: undefined, name: query ?? "" };
  const { close, loose } = count ? search(all, name) : whole;
  const other = open ? otherwise?.(name.trim(), query) : undefined;
  const found = [...close.slice(0, maxShown), ...(other ? [other] : []), ...loose.slice(0, maxShown)];

  useEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: "nearest" });
  }, [active]);

  useLayoutEffect(() => {
    if (open) list.current?.scrollIntoView({ block: "nearest" });
    // What is typed next is a new search, and does not add to the name on show.
    else if (document.activeElement === box.current) box.current?.select();
  }, [open, current]);

  const look = (text: string | undefined) => {
    setQuery(text);
    setActive(0);
  };
  const pick = (choice: Choice | undefined) => {
    choice?.pick(count);
    look(undefined);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const actions: Record<string, (() => void) | undefined> = {
      ArrowDown: () => (open ? setActive(Math.min(active + 1, found.length - 1)) : look("")),
      ArrowUp: () => setActive(Math.max(active - 1, 0)),
      Enter: () => pick(found[active]),
      Escape: () => look(undefined),
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  };

  return (
    <div class="picker">
      <input
        type="text"
        role="combobox"
        ref={box}
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={open}
        aria-controls={id}
        aria-activedescendant={found[active] && `${id}-${active}`}
        autocomplete="off"
        spellcheck={false}
        placeholder={current || `${hint}…`}
        value={query ?? current}
        onClick={() => look(query ?? "")}
        onInput={(event) => look(event.currentTarget.value)}
        onFocus={(event) => event.currentTarget.select()}
        onBlur={() => look(undefined)}
        onKeyDown={onKeyDown}
      />
      <ul
        id={id}
        ref={list}
        role="listbox"
        aria-label="Matches"
        tabIndex={-1}
        hidden={!open}
        onMouseDown={(event) => event.preventDefault()}
      >
        {found.map((choice, index) => (
          <li
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => pick(choice)}
          >
            {choice.name}
            <small>{choice.detail}</small>
          </li>
        ))}
        {open && found.length === 0 && (
          <li role="option" aria-disabled="true" class="muted">
            {empty ?? "Nothing has that name"}
          </li>
        )}
      </ul>
    </div>
  );
}
