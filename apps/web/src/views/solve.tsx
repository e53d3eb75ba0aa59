import type { ComponentChildren } from "preact";

import type { Metric } from "../api/types";
import { amountText, chanceText } from "../charts/style";
import { SolveResults } from "../results/sweep";
import type { FightResult, Solution } from "../results/types";
import { metricCalled } from "../state/draft";
import { isNumeric, numberIn, textFor } from "../state/numbers";
import { fitChange, settingLabel, settingsOf, withSetting } from "../state/settings";
import { keySettings } from "../state/suggestions";
import { Button } from "../ui/button";
import { MetricSelect, SettingSelect, TextBox } from "./controls";
import type { Desk, View } from "./view";

const relations = { ">=": "at least", "<=": "at most", ">": "above", "<": "below" };

/** A target for the metric that is somewhat better for the attacker than its present value. */
function suggestedTarget(metric: Metric | undefined, present: FightResult): string {
  if (!metric) return "attacker_win>=90%";
  const higher = metric.attacker_wants_more;
  if (metric.quantity === "chance") return metric.name + (higher ? ">=90%" : "<=10%");
  const amount = (present.metrics[metric.name] ?? 5) * (higher ? 1.1 : 0.9);
  return `${metric.name}${higher ? ">=" : "<="}${Number(amount.toPrecision(3))}`;
}

export function solveView(desk: Desk, header: ComponentChildren): View {
  const { game, draft, work, fight, change } = desk;
  const preliminary = { route: "run", body: fight };
  const present = desk.known as FightResult | undefined;
  const suggested = present && {
    path: keySettings(game, draft, "attacker")[0]?.path ?? "",
    value: suggestedTarget(metricCalled(game, game.headline), present),
  };
  const goal = work.goal ? fitChange(game, draft, work.goal) : suggested;
  if (!goal) return { preliminary, question: undefined, controls: header, results: () => null };

  const [, name = "", relation = ">=", amount = ""] = /^\s*(\w*)\s*([<>]=?)?(.*)$/.exec(goal.value) ?? [];
  const metric = metricCalled(game, name);
  const aim = (value: string) => change({ goal: { ...goal, value } });
  const setting = settingsOf(game, draft).find(({ path }) => path === goal.path);
  // A stat with no bound could be solved far below 0, which is seldom what is meant.
  const { min = 0, above = 0 } = setting?.field ?? {};
  const size = numberIn(setting?.value ?? "") ?? 0;
  const usualRange =
    min === null && above === null && size >= 0 ? `0..${Math.max(100, 20 * Math.ceil(size))}` : "";
  const now = present?.metrics[name];
  const unit = metric?.quantity === "duration" ? present?.duration_unit : undefined;

  return {
    preliminary,
    question: {
      route: "solve",
      body: { ...fight, for: goal.path, target: goal.value, range: work.range?.trim() || usualRange },
    },
    controls: (
      <>
        {header}
        <div class="sentence">
          <span>Change</span>
          <div class="change">
            <SettingSelect
              desk={desk}
              label="Stat to change"
              path={goal.path}
              suits={({ field }) => isNumeric(field)}
              onChange={({ path }) => change({ goal: { ...goal, path }, range: undefined })}
            />
          </div>
          <span>until</span>
          <div class="change">
            <MetricSelect
              game={game}
              label="Measure to reach"
              value={name}
              onChange={(next) =>
                aim(present ? suggestedTarget(metricCalled(game, next), present) : next + relation + amount)
              }
            />
          </div>
          <span>is</span>
          <div class="change">
            <select
              aria-label="Bound"
              value={relation}
              onChange={(event) => aim(name + event.currentTarget.value + amount)}
            >
              {Object.entries(relations).map(([sign, words]) => (
                <option value={sign}>{words}</option>
              ))}
            </select>
            <TextBox
              label="Target"
              path="target"
              value={amount}
              onChange={(text) => aim(name + relation + text)}
            >
              <span class="muted small">
                {unit}{" "}
                {typeof now === "number" &&
                  `(now ${(metric?.quantity === "chance" ? chanceText : amountText)(now)})`}
              </span>
            </TextBox>
          </div>
          <span>within</span>
          <div class="change">
            <TextBox
              label="Range to search"
              path="range"
              value={work.range ?? ""}
              placeholder={usualRange || "Any value, or 10..80"}
              onChange={(range) => change({ range })}
            />
          </div>
        </div>
      </>
    ),
    results: (solution: Solution, stale) => {
      const found = setting?.path === solution.for && solution.reached ? solution.value : null;
      const text = setting && typeof found === "number" ? textFor(setting.field, found) : undefined;
      const apply = setting && text && (
        <Button
          label={`Set ${settingLabel(setting).replace(": ", "'s ").replace("Rules's ", "")} to ${text}`}
          primary
          disabled={stale || text === setting.value}
          onClick={() => desk.setFight(withSetting(draft, setting, text), { goal })}
        />
      );
      return <SolveResults table={solution} action={apply} />;
    },
  };
}
