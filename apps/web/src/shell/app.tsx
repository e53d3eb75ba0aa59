import { useEffect } from "preact/hooks";

import { useAnswer } from "../api/client";
import type { Catalogue, Game, Problem } from "../api/types";
import { RulesetEditor } from "../editor/ruleset-editor";
import { titleOf } from "../results/format";
import { fitDraft, scenarioOf } from "../state/draft";
import { type State, stateSchema } from "../state/state";
import { Brand } from "../ui/brand";
import type { Desk } from "../views/view";
import { FightActions } from "./actions";
import { useNotices } from "./notices";
import { ThemeButton } from "./theme";
import { linkTo, useAddress, usePageState } from "./use-page-state";
import { Workbench } from "./workbench";

function Tabs({ view, onChange }: { view: State["view"]; onChange: (view: State["view"]) => void }) {
  return (
    <nav aria-label="Views">
      {stateSchema.entries.view.options.map((each) => (
        <button type="button" aria-current={each === view && "page"} onClick={() => onChange(each)}>
          {titleOf(each)}
        </button>
      ))}
    </nav>
  );
}

export function App({ catalogue }: { catalogue: Catalogue }) {
  const [notices, shownNotice] = useNotices();
  const { state, update, change } = usePageState(catalogue.first, notices.complain);
  const { view, ruleset, work, source = catalogue.starter } = state;
  const own = ruleset === null;
  const form = useAnswer<Game>(
    { route: "form", body: own ? { ruleset_text: source } : { ruleset } },
    ruleset ?? "",
  );
  const game = form.data;
  useAddress(state);
  useEffect(() => {
    document.title = game ? `${game.name} · battlecalc` : "battlecalc";
  }, [game]);

  const desk = game && deskFor(game);
  function deskFor(known: Game): Desk {
    const draft = fitDraft(known, work.fight ?? known.example);
    const fight = { scenario: scenarioOf(known, draft), ruleset_text: own ? source : undefined };
    return { catalogue, game: known, draft, work, fight, change, complain: notices.complain };
  }
  // A link spells out the fight, since a later release may have another example.
  const link = () =>
    linkTo({ ...state, source: own ? source : undefined, work: { ...work, fight: desk?.draft } });
  const choose = (name: string | null) =>
    update({ ruleset: name, view: name !== null && view === "ruleset" ? "fight" : view });

  const editor = (problems: Problem[]) =>
    view === "ruleset" && (
      <RulesetEditor
        catalogue={catalogue}
        name={game?.name ?? "my-game"}
        source={source}
        problems={problems.filter(({ file }) => file === "ruleset")}
        onEdit={(text) => update({ source: text })}
        onReplace={(text) => update({ source: text, work: {} })}
        onError={notices.complain}
      />
    );

  return (
    <>
      <header class="top">
        <h1>
          <Brand />
        </h1>
        <Tabs
          view={view}
          onChange={(next) => update(next === "ruleset" ? { view: next, ruleset: null } : { view: next })}
        />
        <ThemeButton />
      </header>
      <Workbench
        view={view}
        desk={desk}
        rulesetProblems={form.problems}
        link={link}
        notices={notices}
        head={(problems) => (
          <>
            <div class="row game">
              <select
                aria-label="Game"
                value={ruleset ?? ""}
                onChange={(event) => choose(event.currentTarget.value || null)}
              >
                {catalogue.rulesets.map(({ name }) => (
                  <option>{name}</option>
                ))}
                <option value="">Your own ruleset</option>
              </select>
              {desk && (
                <FightActions
                  desk={desk}
                  onOpen={(opened) => update({ ...opened, view: "fight" })}
                  onReset={() => update({ work: {} })}
                />
              )}
            </div>
            {editor(problems) || <p class="muted small summary">{game?.summary}</p>}
          </>
        )}
      />
      {shownNotice}
    </>
  );
}
