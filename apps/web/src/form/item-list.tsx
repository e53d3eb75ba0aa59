import { useContext } from "preact/hooks";

import { ask } from "../api/client";
import type { Game } from "../api/types";
import { titleOf } from "../results/words";
import type { Notices } from "../shell/notices";
import { itemSheets } from "../shell/opening";
import { gearOf, withEachEntry } from "../state/draft";
import { isNumeric } from "../state/numbers";
import type { Item } from "../state/state";
import { Button } from "../ui/button";
import { replaced, without } from "../ui/lists";
import { OpenButton } from "../ui/open-button";
import { effectsInWords } from "./gear";
import { Problems } from "./problems";
import type { FormProps } from "./units";

type Effect = Item["effects"][number];

function newEffect(game: Game): Effect {
  const field = game.stats.find(({ role }) => role === "attack") ?? game.stats.find(isNumeric);
  return { stat: field?.name ?? "", how: "add", value: "1" };
}

interface ItemProps {
  game: Game;
  item: Item;
  path: string;
  /** Undefined removes it. */
  onChange: (item: Item | undefined) => void;
}

function ItemCard({ game, item, path, onChange }: ItemProps) {
  const mistakes = useContext(Problems).filter((problem) => `${problem.path}.`.startsWith(`${path}.`));
  const box = (key: "name" | "slot" | "cost") => (
    <label class="stat">
      <span>{titleOf(key)}</span>
      <input
        type="text"
        name={`${path}.${key}`}
        autocomplete="off"
        value={item[key]}
        onInput={(event) => onChange({ ...item, [key]: event.currentTarget.value })}
      />
    </label>
  );
  const effectRow = (effect: Effect, at: number) => {
    const set = (parts: Partial<Effect>) =>
      onChange({ ...item, effects: replaced(item.effects, at, { ...effect, ...parts }) });
    const choose = (stat: string) =>
      set(
        game.stats.some((field) => field.name === stat && (isNumeric(field) || field.type === "dice"))
          ? { stat }
          : { stat, how: "set" },
      );
    return (
      <div class="change">
        <select
          aria-label="Stat that it changes"
          value={effect.stat}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {game.stats.map(({ name }) => (
            <option value={name}>{titleOf(name)}</option>
          ))}
        </select>
        <select
          aria-label="How it changes"
          class="how"
          value={effect.how}
          onChange={(event) => set({ how: event.currentTarget.value as Effect["how"] })}
        >
          <option value="add">plus</option>
          <option value="multiply">times</option>
          <option value="set">becomes</option>
        </select>
        <input
          type="text"
          aria-label="Amount"
          autocomplete="off"
          value={effect.value}
          onInput={(event) => set({ value: event.currentTarget.value })}
        />
        <Button
          label="Remove this effect"
          icon="remove"
          bare
          onClick={() => onChange({ ...item, effects: without(item.effects, at) })}
        />
      </div>
    );
  };
  return (
    <li class="unit">
      <details class="more item">
        <summary>
          <b>{item.name}</b>{" "}
          {[item.slot, item.cost && `costs ${item.cost}`, effectsInWords(item)].filter(Boolean).join(" · ")}
        </summary>
        <div class="stats">{(["name", "slot", "cost"] as const).map(box)}</div>
        {item.effects.map(effectRow)}
        <div class="row">
          <Button
            label="Add an effect"
            icon="add"
            onClick={() => onChange({ ...item, effects: [...item.effects, newEffect(game)] })}
          />
          <Button label="Remove item" icon="remove" onClick={() => onChange(undefined)} />
        </div>
      </details>
      {mistakes.map(({ message }) => (
        <p class="mistake">{message}</p>
      ))}
    </li>
  );
}

export interface ItemListProps extends FormProps {
  /** The keys of a request that name the game. */
  rules: object;
  notices: Notices;
}

/** The items that units may wear. */
export function ItemList({ game, draft, rules, notices, onChange }: ItemListProps) {
  const items = draft.items ?? [];
  /** Whoever wears an item follows its change of name, and takes it off when it goes. */
  const setItems = (next: Item[], renamed: (name: string) => string = (name) => name) => {
    const kept = (name: string) => next.some((item) => item.name === name);
    const dressed = withEachEntry(draft, (entry) =>
      entry.gear ? { ...entry, gear: gearOf(entry).map(renamed).filter(kept).join("\n") } : entry,
    );
    onChange({ ...dressed, items: next });
  };
  const edit = (index: number, item: Item | undefined) =>
    item
      ? setItems(replaced(items, index, item), (name) => (name === items[index]?.name ? item.name : name))
      : setItems(without(items, index));
  const add = () => {
    setItems([
      ...items,
      { name: `Item ${items.length + 1}`, slot: "", cost: "", effects: [newEffect(game)] },
    ]);
    requestAnimationFrame(() =>
      document.querySelector(".items li:last-child details")?.setAttribute("open", ""),
    );
  };
  /** An item that is opened takes the place of one of its name, and the others stay. */
  const open = async (files: File[]) => {
    const read = await Promise.all(
      (await itemSheets(files, rules, notices)).map(({ name, text }) =>
        ask<{ items: Item[]; notes: string[] }>({
          route: "items",
          body: { ...rules, roster_name: name, roster_text: text },
        }),
      ),
    );
    const opened = read.flatMap((each) => each.items);
    setItems([...items.filter(({ name }) => !opened.some((item) => item.name === name)), ...opened]);
    notices.warn(read.flatMap(({ notes }) => notes));
  };
  return (
    <section class="card fields items" aria-label="Items">
      <header class="row">
        <h2>Items</h2>
        <div class="row">
          <Button label="Add an item" icon="add" onClick={add} />
          <OpenButton label="Open items" onOpen={open} onError={notices.complain} />
        </div>
      </header>
      {items.length > 0 && (
        <ul>
          {items.map((item, index) => (
            <ItemCard
              game={game}
              item={item}
              path={`items.${index + 1}`}
              onChange={(next) => edit(index, next)}
            />
          ))}
        </ul>
      )}
    </section>
  );
}
