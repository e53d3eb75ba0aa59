import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { amountText } from "../charts/style";
import { Button } from "../ui/button";
import { titleOf } from "./words";
import { type FightLog, type PerSide, sides } from "./types";

const stepMs = 700;
/** Past this many on a side, a unit is only its bar. */
const maxNamed = 12;

interface Props {
  log: FightLog;
  names: PerSide<string>;
  durationUnit: string;
  /** More buttons, after those that step. */
  children?: ComponentChildren;
}

function when(time: number, unit: string): string {
  if (unit === "seconds") return `At ${amountText(time)} s`;
  return time === 0 ? "At the start" : `${titleOf(unit).replace(/s$/, "")} ${amountText(time)}`;
}

/** A sample fight to step through, with each unit's health. */
export function Replay({ log, names, durationUnit, children }: Props) {
  const [wanted, setWanted] = useState(0);
  const [playing, setPlaying] = useState(false);
  const last = log.steps.length;
  const at = Math.min(wanted, last);
  const step = log.steps[at - 1];
  const healthAt = (steps: number, unit: number) =>
    log.steps[steps - 1]?.health[unit] ?? log.units[unit]?.health ?? 0;

  const told = log.steps.map(({ words }) => words).join();
  useEffect(() => setWanted(0), [told]);
  useEffect(() => {
    if (at === last) setPlaying(false);
    if (!playing) return;
    const timer = setTimeout(() => setWanted(at + 1), stepMs);
    return () => clearTimeout(timer);
  }, [playing, at, last]);

  const go = (to: number) => {
    setPlaying(false);
    setWanted(to);
  };
  const play = () => {
    if (!playing) setWanted(at === last ? 0 : at + 1);
    setPlaying(!playing);
  };
  const fighter = ({ name, health: full }: FightLog["units"][number], unit: number) => {
    const health = healthAt(at, unit);
    const change = health - healthAt(at - 1, unit);
    return (
      <li class={`${health > 0 ? "" : "fallen"} ${step?.unit === unit ? "acting" : ""}`} title={name}>
        <span class="who">{name}</span>
        <span class="health">
          {change !== 0 && <b>{(change > 0 ? "+" : "−") + amountText(Math.abs(change))}</b>}{" "}
          {amountText(health)} / {amountText(full)}
        </span>
        <i class="meter" style={{ "--filled": `${Math.min(100, (100 * health) / full)}%` }} />
      </li>
    );
  };

  return (
    <div class="replay">
      <div class="fighters">
        {sides.map((side) => (
          <ul
            class={log.units.filter((unit) => unit.side === side).length > maxNamed ? `${side} crowd` : side}
            aria-label={names[side]}
          >
            {log.units.map((unit, index) => unit.side === side && fighter(unit, index))}
          </ul>
        ))}
      </div>
      <p class="telling" aria-live={playing ? "off" : "polite"}>
        {step && <span class="muted">{when(step.time, durationUnit)}: </span>}
        {step?.words ?? "Before the first blow."}
      </p>
      <div class="row">
        <Button label="Step back" icon="back" bare disabled={at === 0} onClick={() => go(at - 1)} />
        <Button label={playing ? "Pause" : "Play"} icon={playing ? "pause" : "play"} onClick={play} />
        <Button label="Step on" icon="forward" bare disabled={at === last} onClick={() => go(at + 1)} />
        <input
          type="range"
          aria-label="Step of the fight"
          max={last}
          value={at}
          style={{ "--filled": `${(100 * at) / last}%` }}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        {children}
      </div>
    </div>
  );
}
