import { useEffect } from "preact/hooks";

import type { Catalogue } from "../api/types";
import type { PageDocument } from "../state/document";
import type { Place } from "../state/state";
import { Brand } from "../ui/brand";
import { Button } from "../ui/button";
import { GameChooser, GameSelect } from "./game-chooser";
import { useNotices } from "./notices";
import { ThemeButton } from "./theme";
import { useDocument } from "./use-document";
import { Workbench } from "./workbench";

const tabs: [Place["view"], string][] = [
  ["fight", "Fight"],
  ["compare", "Compare"],
  ["sweep", "Sweep"],
  ["best", "Best"],
  ["matrix", "Matrix"],
  ["ruleset", "Ruleset"],
];

function Header({ catalogue, page }: { catalogue: Catalogue; page: PageDocument }) {
  const { view, ruleset } = page.place;
  return (
    <header class="top">
      <h1>
        <button
          type="button"
          title="All games"
          aria-label="battlecalc: all games"
          onClick={() => page.go({ view: "games", ruleset })}
        >
          <Brand />
        </button>
      </h1>
      {view !== "games" && <GameSelect catalogue={catalogue} page={page} />}
      {view !== "games" && (
        <nav aria-label="Views">
          {tabs.map(([each, words]) => (
            <button
              type="button"
              aria-current={each === view && "page"}
              onClick={() => page.go({ view: each, ruleset })}
            >
              {words}
            </button>
          ))}
        </nav>
      )}
      <div class="tools">
        <Button label="Undo" icon="undo" bare disabled={!page.canUndo} onClick={() => page.undo()} />
        <Button label="Redo" icon="redo" bare disabled={!page.canRedo} onClick={() => page.redo()} />
        <ThemeButton />
      </div>
    </header>
  );
}

export function App({ catalogue }: { catalogue: Catalogue }) {
  const [notices, shownNotice] = useNotices();
  const { page, change } = useDocument(catalogue, notices);
  const choosing = page.place.view === "games";
  useEffect(() => {
    if (choosing) document.title = "battlecalc";
    scrollTo(0, 0);
  }, [choosing]);

  return (
    <>
      <Header catalogue={catalogue} page={page} />
      {choosing ? (
        <GameChooser catalogue={catalogue} page={page} />
      ) : (
        <Workbench {...{ catalogue, page, change, notices }} />
      )}
      {shownNotice}
    </>
  );
}
