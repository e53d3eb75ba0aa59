import type { ComponentChildren } from "preact";

import { useMistake } from "../form/problems";
import { sides } from "../results/types";
import { type Setting, settingLabel, settingsOf } from "../state/draft";
import type { Change } from "../state/state";
import type { Desk } from "./view";

interface ChangeProps {
  desk: Desk;
  label: string;
  /** Where the server puts this row's mistakes. */
  path: string;
  change: Change;
  /** The row to start from when another stat is chosen. */
  suggest: (setting: Setting) => Change;
  onChange: (change: Change) => void;
  children?: ComponentChildren;
}

/** A choice of stat or rule, and a box for its value. */
export function ChangeRow({ desk, label, path, change, suggest, onChange, children }: ChangeProps) {
  const { marks, note } = useMistake(path);
  const settings = settingsOf(desk.game, desk.draft);
  const choose = (chosen: string) =>
    settings
      .filter((setting) => setting.path === chosen)
      .map(suggest)
      .forEach(onChange);
  return (
    <div class="change">
      <select
        aria-label={`${label}: stat`}
        value={change.path}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {!settings.some((setting) => setting.path === change.path) && <option>{change.path}</option>}
        {[...sides, undefined].map((side) => (
          <optgroup label={side ? desk.game.sides[side].name : "Rules"}>
            {settings
              .filter((setting) => setting.side === side)
              .map((setting) => (
                <option value={setting.path}>{settingLabel(setting)}</option>
              ))}
          </optgroup>
        ))}
      </select>
      <input
        type="text"
        aria-label={`${label}: value`}
        {...marks}
        autocomplete="off"
        spellcheck={false}
        value={change.value}
        onInput={(event) => onChange({ ...change, value: event.currentTarget.value })}
      />
      {children}
      {note}
    </div>
  );
}

/** The `metrics` of a request: the one that was chosen, or else the game's usual few. */
export function metricsAsked({ work }: Desk): string[] {
  return work.metric ? [work.metric] : [];
}

export function MetricSelect({ desk: { game, work, change } }: { desk: Desk }) {
  return (
    <label class="inline">
      Measure
      <select value={work.metric ?? ""} onChange={(event) => change({ metric: event.currentTarget.value })}>
        <option value="">The usual figures</option>
        {game.metrics.map((metric) => (
          <option value={metric.name}>{metric.label}</option>
        ))}
      </select>
    </label>
  );
}
