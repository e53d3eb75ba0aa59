import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Button } from "../ui/button";
import { type Fighter, Fighters } from "./fighters";
import type { FightLog, PerSide } from "./types";
import { timeInWords } from "./words";

const stepMs = 700;

interface Props {
  log: FightLog;
  names: PerSide<string>;
  durationUnit: string;
  /** More buttons, after those that step. */
  children?: ComponentChildren;
}

/** Those who are in the fight once this many of its steps have been told. */
function fightersAt(log: FightLog, at: number): Fighter[] {
  const standings = new Map(
    log.changes.filter(({ step }) => step <= at).map((change) => [change.unit, change]),
  );
  return log.units.flatMap(({ name, side, health: first, joins = 0 }, unit) => {
    if (joins > at) return [];
    const healthAt = (steps: number) =>
      steps > joins ? (log.steps[steps - 1]?.health[unit] ?? first) : first;
    return {
      ...{ ...standings.get(unit), name, side, health: healthAt(at), full_health: first },
      change: healthAt(at) - healthAt(at - 1),
      acting: log.steps[at - 1]?.unit === unit,
      summoned: joins > 0,
    };
  });
}

/** A sample fight to step through, with each unit's health and conditions. */
export function Replay({ log, names, durationUnit, children }: Props) {
  const [wanted, setWanted] = useState(0);
  const [playing, setPlaying] = useState(false);
  const last = log.steps.length;
  const at = Math.min(wanted, last);
  const step = log.steps[at - 1];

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

  return (
    <div class="replay">
      <Fighters units={fightersAt(log, at)} names={names} />
      <p class="telling" aria-live={playing ? "off" : "polite"}>
        {step && <span class="muted">{timeInWords(step.time, durationUnit)}: </span>}
        {step?.words ?? "Before the first blow."}
      </p>
      <div class="row">
        <Button label="Step back" icon="back" bare disabled={at === 0} onClick={() => go(at - 1)} />
        <Button label={playing ? "Pause" : "Watch"} icon={playing ? "pause" : "play"} onClick={play} />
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
