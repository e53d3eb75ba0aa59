import { useEffect } from "preact/hooks";

import type { Catalogue } from "../api/types";
import type { Way } from "../state/history";
import type { Place } from "../state/state";
import { Brand } from "../ui/brand";
import { Button } from "../ui/button";
import type { Shell } from "../views/view";
import { GameChooser, GameSelect } from "./game-chooser";
import { useNotices } from "./notices";
import { ThemeButton } from "./theme";
import { useDocument } from "./use-document";
import { Workbench } from "./workbench";

const tabs: [Place["view"], string][] = [
  ["fight", "Fight"],
  ["play", "Play"],
  ["compare", "Compare"],
  ["sweep", "Sweep"],
  ["best", "Best"],
  ["matrix", "Matrix"],
  ["rosters", "Rosters"],
  ["ruleset", "Ruleset"],
];

function Header({ shell, step }: { shell: Shell; step: (way: Way) => void }) {
  const { page } = shell;
  const { view } = page.place;
  const stepButton = (label: string, way: Way) => (
    <Button
      label={label}
      icon={way}
      bare
      disabled={!page.history.can(way, page.place)}
      onClick={() => step(way)}
    />
  );
  return (
    <header class="top">
      <h1>
        <button
          type="button"
          title="All games, and your library"
          aria-label="battlecalc: all games"
          onClick={() => page.go({ view: "games" })}
        >
          <Brand />
        </button>
      </h1>
      {view !== "games" && <GameSelect {...shell} />}
      {view !== "games" && (
        <nav aria-label="Views">
          {tabs.map(([each, words]) => (
            <button
              type="button"
              aria-current={each === view && "page"}
              onClick={() => page.go({ view: each })}
            >
              {words}
            </button>
          ))}
        </nav>
      )}
      <div class="tools">
        {stepButton("Undo", "undo")}
        {stepButton("Redo", "redo")}
        <ThemeButton />
      </div>
    </header>
  );
}

export function App({ catalogue }: { catalogue: Catalogue }) {
  const [notices, shownNotice] = useNotices();
  const { page, edit, step } = useDocument(catalogue, notices);
  const shell = { catalogue, page, edit, notices };
  const choosing = page.place.view === "games";
  useEffect(() => {
    if (choosing) document.title = "battlecalc";
    scrollTo(0, 0);
  }, [choosing]);

  return (
    <>
      <Header shell={shell} step={step} />
      {choosing ? <GameChooser {...shell} /> : <Workbench {...shell} />}
      {shownNotice}
    </>
  );
}
