import type { ComponentChildren } from "preact";

import { useAnswer } from "../api/client";
import type { Problem } from "../api/types";
import { FightForm } from "../form/fight-form";
import { ProblemList, Problems } from "../form/problems";
import { MetricChosenOutside } from "../results/metric-card";
import type { FightResult } from "../results/types";
import type { State } from "../state/state";
import { compareView } from "../views/compare";
import { fightView } from "../views/fight";
import { matrixView } from "../views/matrix";
import { sweepView } from "../views/sweep";
import type { Desk } from "../views/view";
import { ResultActions } from "./actions";
import type { Notices } from "./notices";

const views = {
  fight: fightView,
  compare: compareView,
  sweep: sweepView,
  matrix: matrixView,
  ruleset: fightView,
};

interface Props {
  view: State["view"];
  /** Undefined until the game is known. */
  desk: Desk | undefined;
  rulesetProblems: Problem[];
  link: () => string;
  notices: Notices;
  /** What goes above the form. It is told of every mistake, as the form is. */
  head: (problems: Problem[]) => ComponentChildren;
}

/** On a phone the answer is out of sight while the user types, so this keeps its first line in view. */
function Glance({ text, failed }: { text: string; failed: boolean }) {
  return (
    <button
      type="button"
      class={failed ? "glance failed" : "glance"}
      onClick={() => document.querySelector(".outputs")?.scrollIntoView()}
    >
      {text}
    </button>
  );
}

/** The fight's form beside the answer to the present view's question. */
export function Workbench({ view, desk, rulesetProblems, link, notices, head }: Props) {
  const shown = desk && views[view](desk);
  const subject = desk?.fight.ruleset_text === undefined ? desk?.game.name : "";
  const answer = useAnswer<object>(shown?.question, [subject, shown?.question.route, shown?.topic].join());
  // A comparison's first scenario is the fight in the form.
  const problems = (rulesetProblems.length > 0 ? rulesetProblems : answer.problems).map((problem) => ({
    ...problem,
    path: problem.path.replace(/^scenarios\.1\./, ""),
  }));
  const failed = problems.length > 0;

  const aboutOneFight = view === "fight" || view === "ruleset";
  const glance =
    aboutOneFight && (problems[0]?.message ?? (answer.data as FightResult | undefined)?.report.headline);
  const form = desk && (
    <FightForm
      key={subject}
      game={desk.game}
      draft={desk.draft}
      onChange={(fight) => desk.change({ fight })}
    />
  );

  return (
    <Problems.Provider value={problems}>
      <main class={view}>
        <div class="inputs">
          {head(problems)}
          {aboutOneFight ? (
            form
          ) : (
            <details class="folded" open={matchMedia("(width > 900px)").matches}>
              <summary class="card">The fight</summary>
              {form}
            </details>
          )}
          {glance && <Glance text={glance} failed={failed} />}
        </div>
        <div class="outputs">
          {shown && <ResultActions desk={desk} question={shown.question} link={link} notices={notices} />}
          {shown?.controls && <section class="card controls">{shown.controls}</section>}
          <ProblemList problems={problems} stale={answer.data !== undefined} />
          <div class={failed ? "results stale" : "results"} aria-busy={answer.busy}>
            <MetricChosenOutside.Provider value={shown?.choosesMetric ?? false}>
              {answer.data
                ? shown?.results(answer.data as never)
                : !failed && <p class="card muted">Working it out…</p>}
            </MetricChosenOutside.Provider>
          </div>
        </div>
      </main>
    </Problems.Provider>
  );
}
