import { useEffect, useRef } from "preact/hooks";

import type { Drawn, Problem } from "../api/types";
import { useAnswer } from "../api/use-answer";
import { LazyRulesetPanel } from "../editor/lazy-panel";
import { FightForm } from "../form/fight-form";
import { ProblemList, Problems } from "../form/problems";
import { ChartChoice } from "../results/metric-card";
import { type FightResult, type Side, sides } from "../results/types";
import { withLabels } from "../results/words";
import { entryFields } from "../state/draft";
import { followUnits } from "../state/following";
import { numberIn } from "../state/numbers";
import { settingsOf } from "../state/settings";
import type { Place, Work } from "../state/state";
import { bestView } from "../views/best";
import { compareView } from "../views/compare";
import { fightView } from "../views/fight";
import { matrixView } from "../views/matrix";
import { playView } from "../views/play";
import { rostersView } from "../views/rosters";
import { sweepView } from "../views/sweep";
import type { Desk, Shell, View } from "../views/view";
import { FightActions, ResultActions } from "./actions";
import { summaryOf } from "./game-chooser";
import { Glance, Progress } from "./status";
import { useGame } from "./use-game";

const views: Record<Place["view"], (desk: Desk) => View> = {
  games: fightView,
  fight: fightView,
  play: playView,
  compare: compareView,
  sweep: sweepView,
  best: bestView,
  matrix: matrixView,
  rosters: rostersView,
  ruleset: fightView,
};

function awaitingUnits({ game }: Desk, side: Side): View {
  const words = `${game.sides[side].name} has no units yet. Add one, and the answer follows.`;
  return { question: undefined, controls: <p>{words}</p>, results: () => null };
}

/** The same desk, whose fights are only sampled, and briefly. */
function roughly(desk: Desk, trials: number): Desk {
  const { scenario } = desk.fight;
  const simulation = { seed: scenario.simulation.seed ?? "1", method: "simulate", trials: String(trials) };
  return { ...desk, fight: { ...desk.fight, scenario: { ...scenario, simulation } } };
}

const toDraw = ({ question, undrawn }: View) =>
  undrawn ? question : question && { ...question, body: { ...question.body, drawn: true } };

const hugeNumber = 1e5;
const otherFields = ["budget", "trials", "seed", "target_error"];

/** A mistake in the form, in its words. One past a limit is put down to the last field typed in, or a huge one. */
function placed(given: Problem, desk: Desk | undefined, lastTyped: string): Problem {
  const fields = desk && [...entryFields(desk.game), ...desk.game.rules].map(({ name }) => name);
  const inForm = fields && ["", "request", "set"].includes(given.file);
  const problem = inForm
    ? { ...given, message: withLabels(given.message, [...fields, ...otherFields]) }
    : given;
  // A comparison's first scenario is the fight in the form.
  const path = problem.path.replace(/^scenarios\.1(\.|$)/, "");
  if (path || problem.line > 0 || !desk) return { ...problem, path };
  const size = ({ value }: { value: string }) => Math.abs(numberIn(value) ?? 0);
  const [largest] = settingsOf(desk.game, desk.draft).sort((a, b) => size(b) - size(a));
  return { ...problem, path: lastTyped || (largest && size(largest) >= hugeNumber ? largest.path : "") };
}

/** The fight's form beside the answer to the present view's question. */
export function Workbench(shell: Shell) {
  const { catalogue, page, edit } = shell;
  const { place, work } = page;
  const { view } = place;
  const { form, loaded } = useGame(page);
  const change = (changes: Work) => edit({ [place.fight]: changes });
  const bare: Desk | undefined = loaded && {
    ...{ ...shell, ...loaded, work, change },
    setFight: (fight, more) =>
      change({ ...followUnits(loaded.game, loaded.draft, fight, work), ...more, fight, example: undefined }),
  };
  const empty = sides.find((side) => loaded?.draft[side].length === 0);
  const viewOf = (desk: Desk) =>
    empty && view !== "rosters" ? awaitingUnits(desk, empty) : views[view](desk);
  const preliminary = bare && viewOf(bare).preliminary;
  const present = useAnswer<object>(preliminary, [place.fight, preliminary?.route].join());
  const desk = bare && { ...bare, known: present.data };

  const shown = desk && viewOf(desk);
  const estimate = shown?.roughTrials ? desk && viewOf(roughly(desk, shown.roughTrials)) : undefined;
  const topic = [place.fight, shown?.question?.route, shown?.topic].join();
  const answer = useAnswer<Drawn>(shown && toDraw(shown), topic, estimate && toDraw(estimate));
  const drawn = shown?.undrawn ? answer.data : answer.data?.drawn;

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

  const outdated = !answer.fresh || busy || failing !== undefined;
  const aboutOneFight = view === "fight" || view === "ruleset";
  const headline = aboutOneFight ? (drawn as FightResult | undefined)?.report.headline : undefined;
  const glance = (
    <Glance
      headline={headline}
      problem={answer.rough && !stale ? undefined : problems[0]}
      stale={stale}
      busy={busy}
    />
  );
  const filing = (
    <div class="row game">
      <p class="muted small summary">{loaded && summaryOf(loaded.game, catalogue)}</p>
      {desk && <FightActions desk={desk} />}
    </div>
  );
  const fightForm = desk && <FightForm key={place.fight} desk={desk} itemsFirst={view === "best"} />;
  const inFight = problems.some(({ path }) =>
    /^(attacker|defender|waves|rules|let|items|simulation|tactics)\b/.test(path),
  );
  const folded = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (inFight && folded.current) folded.current.open = true;
  }, [inFight, view]);

  return (
    <Problems.Provider value={problems}>
      <main
        class={`bench ${view}`}
        onInputCapture={({ target }) =>
          (typed.current = { topic, path: (target as HTMLInputElement).name || "" })
        }
      >
        <div class="inputs">
          {aboutOneFight && filing}
          {!page.library.saved && (
            <p class="warning">This browser is not keeping your work. Use Save or Copy Link.</p>
          )}
          {view === "ruleset" && (
            <LazyRulesetPanel {...{ shell, loaded, glance }} problems={busy ? undefined : problems} />
          )}
          {aboutOneFight ? (
            fightForm
          ) : (
            <details class="folded" ref={folded} open={matchMedia("(width > 900px)").matches}>
              <summary class="card">The fight</summary>
              {filing}
              {fightForm}
            </details>
          )}
          {view !== "ruleset" && glance}
        </div>
        <section class="outputs" aria-label="Results" tabIndex={0}>
          {desk && shown?.question && !shown.undrawn && (
            <ResultActions desk={desk} route={shown.question.route} answer={answer.data} stale={outdated} />
          )}
          {shown?.controls && <div class="card controls">{shown.controls}</div>}
          <ProblemList problems={problems} stale={stale} rough={answer.rough} retry={failing?.retry} />
          <div class={`results${stale ? " stale" : ""}${answer.rough ? " rough" : ""}`} aria-busy={busy}>
            <ChartChoice.Provider
              value={shown?.choosesMetric ? "outside" : [work.chart, (chart) => change({ chart })]}
            >
              {drawn
                ? shown?.results(drawn as never, outdated)
                : busy && <p class="card muted">Working it out…</p>}
            </ChartChoice.Provider>
          </div>
          {answer.busy && <Progress answer={answer} />}
        </section>
      </main>
    </Problems.Provider>
  );
}
