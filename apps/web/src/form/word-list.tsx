import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import { Button } from "../ui/button";
import { without } from "../ui/lists";
import { UnitPicker } from "./unit-picker";

export interface ListProps {
  field: Field;
  path: string;
  label: string;
  items: string[];
  onChange: (items: string[]) => void;
}

export const hasRoom = ({ field, items }: ListProps) => items.length < (field.max ?? Infinity);

/** A chip for each word, and a box that finds another. With no options, it takes any word. */
export function WordList(props: ListProps) {
  const { field, label, items, onChange } = props;
  const options = field.item?.names ?? [];
  const add = (word: string) => onChange([...items, word]);
  const isOffered = (word: string) => !field.distinct || !items.includes(word);
  // One that is there already is seldom wanted again, so it comes last.
  const offered = options
    .filter(isOffered)
    .sort((a, b) => Number(items.includes(a)) - Number(items.includes(b)));
  return (
    <div class="gear">
      {items.map((word, at) => (
        <span class="worn">
          {field.item?.type === "text" ? word : titleOf(word)}
          <Button
            label={`Remove ${titleOf(word)} from ${label}`}
            icon="remove"
            bare
            onClick={() => onChange(without(items, at))}
          />
        </span>
      ))}
      {hasRoom(props) && (
        <UnitPicker
          label={`${label}: Add`}
          hint="Add"
          empty={options.length > 0 ? undefined : "Type a word"}
          choices={() => offered.map((word) => ({ name: titleOf(word), detail: "", pick: () => add(word) }))}
          otherwise={(word) =>
            word && options.length === 0
              ? { name: `Add ${word}`, detail: "", pick: () => add(word) }
              : undefined
          }
        />
      )}
    </div>
  );
}
