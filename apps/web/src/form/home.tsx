import type { Side } from "../results/types";
import { sideInWords, takesSeveral, withHome } from "../state/draft";
import { Button } from "../ui/button";
import { without } from "../ui/lists";
import type { FormProps } from "./units";

/** The units of a side that a plan or a purchase left out of the fight. */
export function Home({ game, draft, side, onChange }: FormProps & { side: Side }) {
  const entries = draft.home?.[side] ?? [];
  if (entries.length === 0) return null;
  return (
    <div class={`gear home ${side}`} role="group" aria-label={`${game.sides[side].name}: staying home`}>
      <span class="muted small">{game.sides[side].name}, staying home:</span>
      {entries.map((entry, index) => {
        const name = sideInWords(game, side, [entry]);
        const rest = withHome(draft, side, without(entries, index));
        return (
          <span class="worn">
            {name}
            <Button
              label={`Send ${name} into the fight`}
              icon="add"
              bare
              disabled={!takesSeveral(game, side)}
              onClick={() => onChange({ ...rest, [side]: [...draft[side], entry] })}
            />
            <Button label={`Remove ${name} from home`} icon="remove" bare onClick={() => onChange(rest)} />
          </span>
        );
      })}
    </div>
  );
}
