import { useState } from "preact/hooks";

import type { Field, Game } from "../api/types";
import { titleOf } from "../results/words";
import { filledIn, only } from "../state/draft";
import { isMap, keysIn, mapText } from "../state/nested";
import type { Texts } from "../state/state";
import { Button } from "../ui/button";
import { StatGrid } from "./stat-grid";
import { UnitPicker } from "./unit-picker";

interface Props {
  game: Game;
  path: string;
  label: string;
  text: string;
  onChange: (text: string) => void;
}

/** A bare number is a condition's first value. */
function partsOf([first]: Field[], text: string): Texts {
  if (isMap(text)) return keysIn(text);
  return first && text !== "true" ? { [first.name]: text } : {};
}

/** How a unit stands as the fight starts: its health, statuses and conditions. */
export function StatusList({ game, path, label, text, onChange }: Props) {
  const values = keysIn(text);
  // A row stays while its box is blank, although the fight then says nothing of it.
  const [opened, setOpened] = useState<string[]>([]);
  const isShown = ({ name }: Field) => name in values || opened.includes(name);
  const write = (next: Texts) =>
    onChange(Object.keys(filledIn(next)).length > 0 ? mapText(game.statuses, next) : "");
  const edit = (name: string, value: string) => {
    if (value === "") setOpened([...opened, name]);
    write({ ...values, [name]: value });
  };
  const remove = (name: string) => {
    setOpened(opened.filter((other) => other !== name));
    write(only(values, (other) => other !== name));
  };

  const row = (status: Game["statuses"][number]) => {
    const { name, fields } = status;
    const setParts = (parts: Texts) =>
      edit(name, Object.keys(filledIn(parts)).length > 0 ? mapText(fields ?? [], parts) : "true");
    return (
      <li key={name} class="record status">
        {fields && <b>{titleOf(name)}</b>}
        {fields ? (
          <StatGrid
            fields={fields.filter(({ max }) => max !== 1)}
            {...{ path: `${path}.${name}`, owner: `${label}: ${titleOf(name)}` }}
            values={partsOf(fields, values[name] ?? "true")}
            usual={(field) => field.default ?? ""}
            onChange={setParts}
          />
        ) : (
          <StatGrid
            {...{ fields: [status], path, owner: label, values }}
            usual={() => ""}
            onChange={(next) => edit(name, next[name] ?? "")}
          />
        )}
        <Button
          label={`Remove ${titleOf(name)} from ${label}`}
          icon="remove"
          bare
          onClick={() => remove(name)}
        />
      </li>
    );
  };
  const shown = game.statuses.filter(isShown);
  return (
    <div class="records">
      {shown.length > 0 && <ol>{shown.map(row)}</ol>}
      <UnitPicker
        label={`${label}: Add`}
        hint={game.statuses.length > 1 ? "Start hurt, or with a condition" : "Start hurt"}
        choices={() =>
          game.statuses
            .filter((status) => !isShown(status))
            .map(({ name, help, type, fields }) => ({
              name: titleOf(name),
              detail: help,
              pick: () => edit(name, fields || type === "flag" ? "true" : ""),
            }))
        }
      />
    </div>
  );
}
