import { type Side, sides } from "../results/types";
import { titleOf } from "../results/words";
import type { Texts } from "../state/state";
import { Switch } from "../ui/switch";
import { MetricSelect } from "../views/controls";
import { Mistake } from "./problems";
import type { FormProps } from "./units";

const tacticWords: Record<string, string> = {
  first: "The first listed",
  last: "The last listed",
  random: "Any, at random",
  weakest: "The weakest",
  strongest: "The strongest",
  best: "By best play",
};

/** Whom a side strikes. */
export function Targets({ game, draft, side, onChange }: FormProps & { side: Side }) {
  return (
    <label class="inline">
      Targets
      <select
        name={`tactics.${side}`}
        aria-label={`${game.sides[side].name}: Targets`}
        value={draft.tactics?.[side] ?? ""}
        onChange={(event) =>
          onChange({ ...draft, tactics: { ...draft.tactics, [side]: event.currentTarget.value } })
        }
      >
        <option value="">As usual</option>
        {game.tactics?.names.map((name) => (
          <option value={name}>{tacticWords[name] ?? titleOf(name)}</option>
        ))}
      </select>
    </label>
  );
}

export type Players = Side | "both" | "neither";

export function playersIn(tactics: Texts = {}): Players {
  const [first, second] = sides.filter((side) => tactics[side] === "best");
  return second ? "both" : (first ?? "neither");
}

/** The tactics with these sides at their best. The others keep any other tactics. */
export function withPlayers(tactics: Texts = {}, players: Players): Texts {
  const of = (side: Side) =>
    players === side || players === "both" ? "best" : tactics[side] === "best" ? "" : (tactics[side] ?? "");
  const goal = players === "neither" ? "" : (tactics.goal ?? "");
  return { attacker: of("attacker"), defender: of("defender"), goal };
}

export const playerOptions = ({ game }: Pick<FormProps, "game">) =>
  [...sides.map((side) => [side, game.sides[side].name] as const), ["both", "Both"] as const] as const;

/** Which sides make the best of every choice, and what they play for. */
export function BestPlay({ game, draft, onChange }: FormProps) {
  const players = playersIn(draft.tactics);
  return (
    <section class="card fields">
      <header class="row">
        <h2>Best play</h2>
        <Switch<Players>
          label="Best play"
          options={[["neither", "Off"], ...playerOptions({ game })]}
          value={players}
          onChange={(chosen) => onChange({ ...draft, tactics: withPlayers(draft.tactics, chosen) })}
        />
      </header>
      {(players !== "neither" || draft.tactics?.goal) && (
        <div class="rule-row">
          <div class="label">
            <b>Goal</b>
            <p>What each choice is made for</p>
          </div>
          <MetricSelect
            game={game}
            label="Goal"
            blank="To win"
            value={draft.tactics?.goal ?? ""}
            onChange={(goal) => onChange({ ...draft, tactics: { ...draft.tactics, goal } })}
          />
        </div>
      )}
      <Mistake path="tactics.goal" />
    </section>
  );
}
