import { SolveResults, SweepResults } from "../results/sweep";
import type { Table } from "../results/types";
import { settingsOf } from "../state/draft";
import { keySettings, suggestedAxes, suggestedAxis } from "../state/suggestions";
import { Button } from "../ui/button";
import { replaced, without } from "../ui/lists";
import { Switch } from "../ui/switch";
import { ChangeRow, metricsAsked, MetricSelect } from "./controls";
import type { Desk, View } from "./view";

const modes = [
  ["grid", "Vary"],
  ["weights", "Weights"],
  ["solve", "Solve"],
] as const;

function Header({ desk }: { desk: Desk }) {
  const mode = desk.work.sweep ?? "grid";
  return (
    <header class="row">
      <Switch
        label="What to find"
        options={modes}
        value={mode}
        onChange={(sweep) => desk.change({ sweep })}
      />
      {mode !== "solve" && <MetricSelect desk={desk} />}
    </header>
  );
}

function gridView(desk: Desk): View {
  const { game, draft, work, fight, change } = desk;
  const axes = work.axes ?? suggestedAxes(game, draft);
  const unused = settingsOf(game, draft).find(({ path }) => !axes.some((axis) => axis.path === path));
  const vary = axes.map(({ path, value }) => `${path}=${value}`);
  return {
    question: { route: "sweep", body: { ...fight, vary, metrics: metricsAsked(desk) } },
    controls: (
      <>
        <Header desk={desk} />
        {axes.map((axis, index) => (
          <ChangeRow
            desk={desk}
            label={`Axis ${index + 1}`}
            path={`vary.${index + 1}`}
            change={axis}
            suggest={suggestedAxis}
            onChange={(next) => change({ axes: replaced(axes, index, next) })}
          >
            <Button
              label={`Remove axis ${index + 1}`}
              icon="remove"
              bare
              disabled={axes.length === 1}
              onClick={() => change({ axes: without(axes, index) })}
            />
          </ChangeRow>
        ))}
        {axes.length < 2 && unused && (
          <Button
            label="Vary another"
            icon="add"
            onClick={() => change({ axes: [...axes, suggestedAxis(unused, 2)] })}
          />
        )}
        <p class="muted small">
          Give a range and a step, as <code>40..80:5</code>, or a list, as <code>10,20,30</code>.
        </p>
      </>
    ),
    choosesMetric: true,
    results: (table: Table) => <SweepResults table={table} />,
  };
}

function weightsView(desk: Desk): View {
  return {
    question: { route: "sweep", body: { ...desk.fight, weights: true, metrics: metricsAsked(desk) } },
    topic: "weights",
    controls: (
      <>
        <Header desk={desk} />
        <p class="muted small">What one more point of each stat is worth.</p>
      </>
    ),
    choosesMetric: true,
    results: (table: Table) => <SweepResults table={table} />,
  };
}

function solveView(desk: Desk): View {
  const { game, draft, work, fight, change } = desk;
  const goal = work.goal ?? {
    path: keySettings(game, draft, "attacker")[0]?.path ?? "",
    value: "attacker_win>=90%",
  };
  return {
    question: { route: "solve", body: { ...fight, for: goal.path, target: goal.value } },
    controls: (
      <>
        <Header desk={desk} />
        <ChangeRow
          desk={desk}
          label="Target"
          path="target"
          change={goal}
          suggest={({ path }) => ({ ...goal, path })}
          onChange={(next) => change({ goal: next })}
        />
        <p class="muted small">
          Finds how much of the stat reaches a target, such as <code>attacker_win&gt;=90%</code> or{" "}
          <code>duration&lt;=5</code>.
        </p>
      </>
    ),
    results: (table: Table) => <SolveResults table={table} />,
  };
}

export function sweepView(desk: Desk): View {
  return { grid: gridView, weights: weightsView, solve: solveView }[desk.work.sweep ?? "grid"](desk);
}
