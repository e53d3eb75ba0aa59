import type { ComponentChildren } from "preact";

import type { Game, Metric } from "../api/types";
import { Gear, Items } from "../form/gear";
import { useMistake } from "../form/problems";
import { sides } from "../results/types";
import { metricCalled } from "../state/draft";
import { type Setting, settingLabel, settingsOf } from "../state/settings";
import type { Change } from "../state/state";
import type { Desk } from "./view";

/** The question that a view answers, with its modes or other controls beside it. */
export function Asking({ question, children }: { question: string; children?: ComponentChildren }) {
  return (
    <header class="row">
      <h2>{question}</h2>
      {children}
    </header>
  );
}

interface SettingProps {
  desk: Desk;
  label: string;
  path: string;
  /** Only these are offered. */
  suits?: (setting: Setting) => boolean;
  /** What a unit wears is offered too. */
  gear?: boolean;
  onChange: (setting: Setting) => void;
}

/** A choice among the fight's stats and rules. */
export function SettingSelect({
  desk: { game, draft },
  label,
  path,
  suits = () => true,
  gear,
  onChange,
}: SettingProps) {
  const settings = settingsOf(game, draft, gear).filter(suits);
  const choose = (chosen: string) => settings.filter((setting) => setting.path === chosen).forEach(onChange);
  // A closed box does not show its group, so a unit that both sides have needs its side's name.
  const words = (setting: Setting) =>
    setting.side && settings.some(({ side, owner }) => side !== setting.side && owner === setting.owner)
      ? `${game.sides[setting.side].name}'s ${settingLabel(setting)}`
      : settingLabel(setting);
  const group = (heading: string, members: Setting[]) =>
    members.length > 0 && (
      <optgroup label={heading}>
        {members.map((setting) => (
          <option value={setting.path}>{words(setting)}</option>
        ))}
      </optgroup>
    );
  return (
    <select aria-label={label} value={path} onChange={(event) => choose(event.currentTarget.value)}>
      {!settings.some((setting) => setting.path === path) && <option>{path}</option>}
      {[...sides, undefined].map((side) =>
        group(
          side ? game.sides[side].name : "The fight",
          settings.filter((setting) => setting.side === side),
        ),
      )}
    </select>
  );
}

interface TextProps {
  label: string;
  /** Where the engine puts this box's mistakes. */
  path: string;
  value: string;
  placeholder?: string;
  onChange: (text: string) => void;
  /** What goes between the box and its mistake. */
  children?: ComponentChildren;
}

export function TextBox({ label, path, value, placeholder, onChange, children }: TextProps) {
  const { marks, note } = useMistake(path);
  return (
    <>
      <input
        type="text"
        name={path}
        aria-label={label}
        autocomplete="off"
        spellcheck={false}
        {...{ ...marks, value, placeholder }}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {children}
      {note}
    </>
  );
}

interface ChangeProps {
  desk: Desk;
  label: string;
  path: string;
  change: Change;
  /** The row to start from when another stat is chosen. */
  suggest: (setting: Setting) => Change;
  gear?: boolean;
  onChange: (change: Change) => void;
  children?: ComponentChildren;
}

/** A choice of stat or rule, and a box for its value. */
export function ChangeRow({ desk, label, path, change, suggest, gear, onChange, children }: ChangeProps) {
  const isGear = gear && change.path.endsWith(".gear");
  return (
    <div class="change">
      <SettingSelect
        desk={desk}
        label={`${label}: stat`}
        path={change.path}
        gear={gear}
        onChange={(setting) => onChange(suggest(setting))}
      />
      {isGear ? (
        <>
          {children}
          <Items.Provider value={desk.draft.items ?? []}>
            <Gear
              owner={label}
              path={path.replace(/\.gear$/, "")}
              entry={{ gear: change.value }}
              onChange={(entry) => onChange({ ...change, value: entry.gear ?? "" })}
            />
          </Items.Provider>
        </>
      ) : (
        <TextBox
          label={`${label}: value`}
          path={path}
          value={change.value}
          onChange={(value) => onChange({ ...change, value })}
        >
          {children}
        </TextBox>
      )}
    </div>
  );
}

/** The `metrics` of a request: the one that was chosen, or else the game's usual few. */
export function metricsAsked({ work }: Desk): string[] {
  return work.metric ? [work.metric] : [];
}

interface MetricProps {
  game: Game;
  label: string;
  value: string;
  /** What the choice of no metric means, if that is allowed. */
  blank?: string;
  onChange: (name: string) => void;
}

export function MetricSelect({ game, label, value, blank, onChange }: MetricProps) {
  const option = ({ name, label: words }: Metric) => <option value={name}>{words}</option>;
  const known = value === "" || metricCalled(game, value);
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {blank && <option value="">{blank}</option>}
      {!known && <option>{value}</option>}
      {game.metrics.map(option)}
      <optgroup label="Percentiles">{game.percentiles.map(option)}</optgroup>
    </select>
  );
}

/** Chooses what a view's tables and charts measure. */
export function Measure({ desk: { game, work, change } }: { desk: Desk }) {
  return (
    <label class="inline">
      Measure
      <MetricSelect
        game={game}
        label="Measure"
        value={work.metric ?? ""}
        blank="The usual figures"
        onChange={(metric) => change({ metric })}
      />
    </label>
  );
}
