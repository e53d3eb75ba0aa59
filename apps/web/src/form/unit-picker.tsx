import { useEffect, useId, useRef, useState } from "preact/hooks";

export interface Choice {
  name: string;
  detail: string;
  pick: () => void;
}

interface Props {
  label: string;
  /** What the box shows while it is not being searched. */
  current?: string;
  choices: Choice[];
}

/** Lower case and without accents, so that a search need match neither. */
const plain = (text: string) =>
  text.normalize("NFD").replaceAll(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();

function search(choices: Choice[], query: string): Choice[] {
  const wanted = plain(query).trim();
  const startsWith = (choice: Choice) => Number(plain(choice.name).startsWith(wanted));
  return choices
    .filter((choice) => wanted.split(" ").every((word) => plain(choice.name).includes(word)))
    .sort((a, b) => startsWith(b) - startsWith(a));
}

/** A box that lists a roster and narrows it as the user types. */
export function UnitPicker({ label, current = "", choices }: Props) {
  const id = useId();
  const [query, setQuery] = useState<string>();
  const [active, setActive] = useState(0);
  const list = useRef<HTMLUListElement>(null);
  const open = query !== undefined;
  const found = open ? search(choices, query) : [];

  useEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: "nearest" });
  }, [active]);

  useEffect(() => {
    if (open) list.current?.scrollIntoView({ block: "nearest" });
  }, [open]);

  const look = (text: string | undefined) => {
    setQuery(text);
    setActive(0);
  };
  const pick = (choice: Choice | undefined) => {
    choice?.pick();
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
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={open}
        aria-controls={id}
        aria-activedescendant={found[active] && `${id}-${active}`}
        autocomplete="off"
        spellcheck={false}
        placeholder={current || `${label}…`}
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
        {open && found.length === 0 && <li class="muted">Nothing has that name</li>}
      </ul>
    </div>
  );
}
