import { createContext } from "preact";
import { useContext } from "preact/hooks";

import { titleOf } from "../results/words";
import { gearOf, wearing } from "../state/draft";
import type { Item, Texts } from "../state/state";
import { Button } from "../ui/button";
import { Mistake } from "./problems";
import { UnitPicker } from "./unit-picker";

export const Items = createContext<Item[]>([]);

/** "Attack +12, Defence ×1.1". */
export function effectsInWords({ effects }: Item): string {
  const words = ({ stat, how, value }: Item["effects"][number]) =>
    `${titleOf(stat)} ${{ add: /^[+-]/.test(value) ? "" : "+", multiply: "×", set: "= " }[how]}${value}`;
  return effects.map(words).join(", ");
}

interface Props {
  owner: string;
  path: string;
  entry: Texts;
  onChange: (entry: Texts) => void;
}

/** What a unit wears. */
export function Gear({ owner, path, entry, onChange }: Props) {
  const items = useContext(Items);
  if (items.length === 0) return null;
  const worn = gearOf(entry);
  const wear = (names: string[]) => onChange({ ...entry, gear: names.join("\n") });
  return (
    <div class="gear">
      {worn.map((name) => (
        <span class="worn">
          {name}
          <Button
            label={`Take ${name} off ${owner}`}
            icon="remove"
            bare
            onClick={() => wear(worn.filter((other) => other !== name))}
          />
        </span>
      ))}
      <UnitPicker
        label={`Gear for ${owner}`}
        choices={() =>
          items.map((item) => ({
            name: item.name,
            detail: [titleOf(item.slot), effectsInWords(item)].filter(Boolean).join(" · "),
            pick: () => wear(wearing(items, worn, item)),
          }))
        }
      />
      <Mistake path={`${path}.gear`} />
    </div>
  );
}
