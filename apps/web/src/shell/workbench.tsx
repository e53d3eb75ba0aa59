import { useEffect, useRef } from "preact/hooks";

import type { Catalogue, Problem } from "../api/types";
import { useAnswer } from "../api/use-answer";
import { RulesetPanel } from "../editor/ruleset-panel";
import { FightForm } from "../form/fight-form";
import { ProblemList, Problems } from "../form/problems";
import { ChartChoice } from "../results/metric-card";
import type { FightResult } from "../results/types";
import type { PageDocument } from "../state/document";
import { linkTo } from "../state/link";
import { numberIn } from "../state/numbers";
import { settingsOf } from "../state/settings";
import type { Place } from "../state/state";
import { bestView } from "../views/best";
import { compareView } from "../views/compare";
import { fightView } from "../views/fight";
import { matrixView } from "../views/matrix";
import { sweepView } from "../views/sweep";
import type { Desk, View } from "../views/view";
import { FightActions, ResultActions } from "./actions";
import { summaryOf } from "./game-chooser";
import type { Notices } from "./notices";
import { Glance, Progress } from "./status";
import { useGame } from "./use-game";

const views: Record<Place["view"], (desk: Desk) => View> = {
  games: fightView,
  fight: fightView,
  compare: compareView,
  sweep: sweepView,
  best: bestView,
  matrix: matrixView,
  ruleset: fightView,
};

interface Props {
  catalogue: Catalogue;
  page: PageDocument;
  change: Desk["change"];
  notices: Notices;
}

/** The same desk, whose fights are only sampled, and briefly. */
function roughly(desk: Desk, trials: number): Desk {
  const simulation = { method: "simulate", trials, seed: desk.draft.simulation.seed || undefined };
  return { ...desk, fight: { ...desk.fight, scenario: { ...desk.fight.scenario, simulation } } };
}

const hugeNumber = 1e5;

/** A fight that is past a limit names no field. It is put down to the last one typed in, or to a huge one. */
function placed(problem: Problem, desk: Desk | undefined, lastTyped: string): Problem {
  // A comparison's first scenario is the fight in the form.
  const path = problem.path.replace(/^scenarios\.1(\.|$)/, "");
  if (path || problem.line > 0 || !desk) return { ...problem, path };
  const size = ({ value }: { value: string }) => Math.abs(numberIn(value) ?? 0);
  const [largest] = settingsOf(desk.game, desk.draft).sort((a, b) => size(b) - size(a));
  return { ...problem, path: lastTyped || (largest && size(largest) >= hugeNumber ? largest.path : "") };
}

/** The fight's form beside the answer to the present view's question. */
export function Workbench({ catalogue, page, change, notices }: Props) {
  const { view, ruleset } = page.place;
  const work = page.workOn(ruleset);
  const source = ruleset === null ? (work.source ?? catalogue.starter) : undefined;
  const { form, rosterNotes, loaded } = useGame(ruleset, source, work);
  const solving = loaded && view === "sweep" && work.sweep === "solve";
  const present = useAnswer<FightResult>(
    solving ? { route: "run", body: loaded.fight } : undefined,
    ruleset ?? "",
  );
  const desk: Desk | undefined = loaded && {
    ...{ ...loaded, catalogue, work, change, notices, rosterNotes, present: present.data },
    setFight: (fight, more) => change({ ...more, fight, example: undefined }),
  };

  const shown = desk && views[view](desk);
  const estimate = shown?.roughTrials ? desk && views[view](roughly(desk, shown.roughTrials)) : undefined;
  const topic = [ruleset, shown?.question?.route, shown?.topic].join();
  const answer = useAnswer<object>(shown?.question, topic, estimate?.question);

  const typed = useRef({ topic, path: "" });
  const lastTyped = typed.current.topic === topic ? typed.current.path : "";
  const failing = [form, answer, present].find(({ problems }) => problems.length > 0);
  const problems =
    failing?.problems.map((each) => (failing.retry ? each : placed(each, desk, lastTyped))) ?? [];
  const busy = form.busy || answer.busy || present.busy || (!loaded && !failing);

  // An estimate of the present question still holds when its full answer fails.
  const stale = failing !== undefined && answer.data !== undefined && !(failing === answer && answer.rough);

  const title = loaded?.game.title;
  useEffect(() => {
    if (title) document.title = `${title} · battlecalc`;
  }, [title]);

  // A link spells out the fight, since a later release may have another example.
  const link = () => linkTo(page.place, { ...work, source, fight: desk?.draft, example: undefined });
  const aboutOneFight = view === "fight" || view === "ruleset";
  const headline = aboutOneFight ? (answer.data as FightResult | undefined)?.report.headline : undefined;
  const glance = (
    <Glance
      headline={headline}
      problem={answer.rough && !stale ? undefined : problems[0]}
      stale={stale}
      busy={busy}
    />
  );
  const fightForm = desk && (
    <FightForm
      key={ruleset}
      game={desk.game}
      draft={desk.draft}
      rules={desk.rules}
      itemsFirst={view === "best"}
      notices={notices}
      onChange={desk.setFight}
    />
  );

  return (
    <Problems.Provider value={problems}>
      <main
        class={`bench ${view}`}
        onInputCapture={({ target }) =>
          (typed.current = { topic, path: (target as HTMLInputElement).name || "" })
        }
      >
        <div class="inputs">
          <div class="row game">
            <p class="muted small summary">{loaded && summaryOf(loaded.game, catalogue)}</p>
            {desk && <FightActions desk={desk} source={source} />}
          </div>
          {!page.saved && (
            <p class="warning">This browser is not keeping your work. Use Save or Copy Link.</p>
          )}
          {view === "ruleset" && (
            <RulesetPanel
              {...{ catalogue, page, change, notices, source, glance }}
              game={form.data}
              draft={desk?.draft}
              problems={busy ? undefined : problems}
            />
          )}
          {aboutOneFight ? (
            fightForm
          ) : (
            <details class="folded" open={matchMedia("(width > 900px)").matches}>
              <summary class="card">The fight</summary>
              {fightForm}
            </details>
          )}
          {view !== "ruleset" && glance}
        </div>
        <section class="outputs" aria-label="Results" tabIndex={0}>
          {desk && shown?.question && (
            <ResultActions
              desk={desk}
              question={shown.question}
              sheets={shown.sheets?.(answer.data as never)}
              link={link}
            />
          )}
          {shown?.controls && <div class="card controls">{shown.controls}</div>}
          <ProblemList problems={problems} stale={stale} rough={answer.rough} retry={failing?.retry} />
          <div class={`results${stale ? " stale" : ""}${answer.rough ? " rough" : ""}`} aria-busy={busy}>
            <ChartChoice.Provider
              value={shown?.choosesMetric ? "outside" : [work.chart, (chart) => change({ chart })]}
            >
              {answer.data
                ? shown?.results(answer.data as never)
                : busy && <p class="card muted">Working it out…</p>}
            </ChartChoice.Provider>
          </div>
          {answer.busy && <Progress answer={answer} />}
        </section>
      </main>
    </Problems.Provider>
  );
}
