import { SweepResults } from "../results/sweep";
import type { Table } from "../results/types";
import { fitChange, settingsOf } from "../state/settings";
import { suggestedAxes, suggestedAxis } from "../state/suggestions";
import { Button } from "../ui/button";
import { replaced, without } from "../ui/lists";
import { Switch } from "../ui/switch";
import { Unchanged } from "../ui/unchanged";
import { Asking, ChangeRow, Measure, metricsAsked } from "./controls";
import { solveView } from "./solve";
import type { Desk, View } from "./view";

const modes = [
  ["grid", "Vary"],
  ["weights", "Weights"],
  ["solve", "Solve"],
] as const;

const questions = {
  grid: "How do the odds move with a stat?",
  weights: "Which stat should I raise?",
  solve: "How much is enough?",
};

function Header({ desk }: { desk: Desk }) {
  const mode = desk.work.sweep ?? "grid";
  return (
    <Asking question={questions[mode]}>
      <Switch
        label="What to find"
        options={modes}
        value={mode}
        onChange={(sweep) => desk.change({ sweep })}
      />
    </Asking>
  );
}

function gridView(desk: Desk): View {
  const { game, draft, work, fight, change } = desk;
  const axes = (work.axes ?? suggestedAxes(game, draft)).map((axis) => fitChange(game, draft, axis));
  const unused = settingsOf(game, draft).find(({ path }) => !axes.some((axis) => axis.path === path));
  const vary = axes.map(({ path, value }) => `${path}=${value}`);
  return {
    question: { route: "sweep", body: { ...fight, vary, metrics: metricsAsked(desk) } },
    roughTrials: 100,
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
        <footer class="row">
          <p class="muted small">
            Give a range and a step, as <code>40..80:5</code>, or a list, as <code>10,20,30</code>.
          </p>
          <Measure desk={desk} />
        </footer>
      </>
    ),
    choosesMetric: true,
    results: (table: Table) => (
      <Unchanged by={table}>
        <SweepResults table={table} />
      </Unchanged>
    ),
  };
}

function weightsView(desk: Desk): View {
  return {
    question: { route: "sweep", body: { ...desk.fight, weights: true, metrics: metricsAsked(desk) } },
    topic: "weights",
    roughTrials: 300,
    controls: (
      <>
        <Header desk={desk} />
        <footer class="row">
          <p class="muted small">What one more point of each stat is worth.</p>
          <Measure desk={desk} />
        </footer>
      </>
    ),
    choosesMetric: true,
    results: (table: Table) => (
      <Unchanged by={table}>
        <SweepResults table={table} />
      </Unchanged>
    ),
  };
}

export function sweepView(desk: Desk): View {
  if (desk.work.sweep === "solve") return solveView(desk, <Header desk={desk} />);
  return desk.work.sweep === "weights" ? weightsView(desk) : gridView(desk);
}
