import type { ComponentChildren } from "preact";

import type { Position } from "../api/types";
import { amountText, chanceText } from "../charts/style";
import { Fighters } from "./fighters";
import type { PerSide } from "./types";
import { timeInWords } from "./words";

const latestLines = 4;

interface Props {
  position: Position;
  names: PerSide<string>;
  /** An answer is awaited, and nothing can be taken. */
  waiting: boolean;
  take: (id: number) => void;
  /** The buttons that go on without the user's pick. */
  children: ComponentChildren;
}

interface Way {
  id: number;
  words: string;
  figure: string;
  /** How full its bar is, if it has one. */
  share?: number;
  notes: (string | false)[];
  best?: boolean;
}

const valueText = ({ goal }: Position, value: number) =>
  goal.is_chance ? chanceText(value) : amountText(value);

const isScore = ({ goal }: Position) => /^(attacker|defender)_score$/.test(goal.name);

/** A roll's values are the attacker's, whoever chooses next. */
const goalOfRoll = (position: Position, names: PerSide<string>) =>
  isScore(position) ? `Win chance for ${names.attacker}` : position.goal.label;

/** The lines with which every way of a roll starts. They are told once, so that each button has only what differs. */
function toldOfAll(position: Position): string[] {
  const [first = [], ...others] =
    position.next === "roll" ? position.ways.map(({ words }) => words.split("; ")) : [];
  const differs = (at: number) => others.some((lines) => lines[at] !== first[at]);
  const shared = [...first, ""].findIndex((_, at) => differs(at));
  return first.slice(0, Math.max(shared, 0));
}

function waysOf(position: Position, names: PerSide<string>): Way[] {
  if (position.next === "end") return [];
  if (position.next === "roll") {
    const told = toldOfAll(position).length;
    return position.ways.map(({ id, words, chance, value }) => ({
      ...{ id, figure: chanceText(chance), share: chance },
      words: words.split("; ").slice(told).join("; ") || "It goes ahead",
      notes: [value !== null && `${goalOfRoll(position, names)}: ${valueText(position, value)}`],
    }));
  }
  const { options, goal } = position;
  return options.map(({ id, words, value, error, share, best, habit }) => ({
    ...{ id, words, best },
    figure: value === null ? "" : valueText(position, value),
    share: goal.is_chance ? (value ?? 0) : undefined,
    notes: [
      habit && "The usual move",
      !error && share > 0 && share < 1 && `Best ${chanceText(share)} of the time`,
      !!error && `± ${valueText(position, Number(error.toPrecision(2)))}`,
    ],
  }));
}

function headingOf(position: Position, names: PerSide<string>): [heading: string, hint: string] {
  const halves = isScore(position)
    ? " A fight with no winner, such as a draw or a retreat, counts as half."
    : "";
  if (position.next === "roll")
    return [
      "What happens?",
      `Roll here, or pick what happened at your table.${position.value === null ? "" : halves}`,
    ];
  if (position.next === "choice") {
    const sampled =
      position.method === "exact" ? "" : " The fight is too large to solve, so these are sampled.";
    const figure = isScore(position)
      ? "Its side's chance to win after each option."
      : `${position.goal.label}, after each option.`;
    return [`${position.unit} chooses`, figure + halves + sampled];
  }
  const endings = {
    attacker_win: `Victory for ${names.attacker}`,
    defender_win: `Victory for ${names.defender}`,
    draw: "It is a draw",
    unfinished: "The fight stops unfinished",
  };
  return [position.outcome ? endings[position.outcome] : "The fight goes on for ever", ""];
}

/** A fight at a choice or a roll, with a button for each way that it can go. */
export function PositionView({ position, names, waiting, take, children }: Props) {
  const { log, duration_unit, value } = position;
  const [heading, hint] = headingOf(position, names);
  const told = toldOfAll(position);
  const chooser = position.next === "choice" ? position : undefined;
  const units = position.units.map((unit) => ({
    ...unit,
    acting: unit.side === chooser?.side && unit.name === chooser.unit,
  }));
  const lines = (from: number) =>
    log.slice(from).map(({ time, words }) => (
      <li>
        <span class="muted">{timeInWords(time, duration_unit)}: </span>
        {words}
      </li>
    ));
  return (
    <>
      <section class="card replay" aria-label="The fight so far">
        <Fighters units={units} names={names} />
        <ol class="telling" aria-live="polite">
          {log.length > 0 ? lines(-latestLines) : <li>Before the first blow.</li>}
        </ol>
      </section>
      <section class={`card next ${chooser?.side ?? ""}`} aria-label="Next" tabIndex={-1}>
        <header class="row">
          <h2 aria-live="polite">{heading}</h2>
          {position.next === "roll" && value !== null && (
            <p class="muted small">
              {goalOfRoll(position, names)}: {valueText(position, value)}
            </p>
          )}
        </header>
        {hint && <p class="muted small">{hint}</p>}
        <div class="row">{children}</div>
        {told.length > 0 && <p>{told.join("; ")}, and then…</p>}
        <div class="ways">
          {waysOf(position, names).map(({ id, words, figure, share, notes, best }, at) => (
            <button
              key={at}
              type="button"
              class={best ? "way best" : "way"}
              aria-disabled={waiting}
              onClick={waiting ? undefined : () => take(id)}
            >
              <span class="words">
                {words} {best && <span class="badge">Best</span>}
                <small>{notes.filter(Boolean).join(" · ")}</small>
              </span>
              <b>{figure}</b>
              {share !== undefined && <i class="meter" style={{ "--filled": `${100 * share}%` }} />}
            </button>
          ))}
        </div>
      </section>
      {log.length > latestLines && (
        <details class="card">
          <summary>Blow by blow</summary>
          <ol class="telling">{lines(0)}</ol>
        </details>
      )}
    </>
  );
}
