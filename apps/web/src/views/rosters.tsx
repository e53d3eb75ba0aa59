import { useRef } from "preact/hooks";

import type { Problem } from "../api/types";
import { titleOf, withoutCommands } from "../results/words";
import { addRosters, openRosters } from "../shell/opening";
import { listedUnit, spelledOut, withEachEntry } from "../state/draft";
import { inPlaceOf } from "../state/following";
import { numbered } from "../state/names";
import { rosterText } from "../state/rosters";
import type { Texts } from "../state/state";
import { suggestedRoster } from "../state/suggestions";
import { Button } from "../ui/button";
import { downloadRoster } from "../ui/files";
import { Menu } from "../ui/menu";
import { OpenButton } from "../ui/open-button";
import { Asking } from "./controls";
import type { Desk, Sheet, View } from "./view";

const fewColumns = 12;

/** Takes a roster out of the fight. Its units that fight are spelled out first, so that they stay as they are. */
function putAway({ game, draft, work, sheets, setFight }: Desk, { id, read }: Sheet): void {
  const isFirstWith = (unit: string) =>
    sheets.find((sheet) => sheet.read.units?.some((each) => each.id === unit))?.read === read;
  const kept = (entry: Texts) =>
    entry.unit && listedUnit(game, entry) && isFirstWith(entry.unit)
      ? inPlaceOf(entry, spelledOut(game, entry))
      : entry;
  const home = draft.home && {
    attacker: draft.home.attacker?.map(kept),
    defender: draft.home.defender?.map(kept),
  };
  setFight(
    { ...withEachEntry(draft, kept), home },
    {
      rosters: work.rosters?.filter((other) => other !== id),
      matrixRoster: work.matrixRoster === id ? undefined : work.matrixRoster,
    },
  );
}

function RosterCard({ desk, sheet }: { desk: Desk; sheet: Sheet }) {
  const { id, file, read, inFight } = sheet;
  const box = useRef<HTMLTextAreaElement>(null);
  const selectLine = (line: number) => {
    const lines = file.text.split("\n");
    const from = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
    if (!box.current) return;
    box.current.focus();
    box.current.setSelectionRange(from, from + (lines[line - 1]?.length ?? 0));
    box.current.scrollTop = (box.current.scrollHeight * (line - 2)) / lines.length;
  };
  const mistake = ({ message, line, file: where }: Problem, unit = "") => (
    <li>
      {line > 0 && where.endsWith(file.name) && (
        <Button label={`Line ${line}`} onClick={() => selectLine(line)} />
      )}
      <span class="mistake">{[unit, withoutCommands(message)].filter(Boolean).join(": ")}</span>
    </li>
  );
  const mistakes = [
    ...(read.problems ?? []).map((problem) => mistake(problem)),
    ...(read.bad_rows ?? [])
      .slice(0, 20)
      .flatMap(({ name, problems }) => problems.map((problem) => mistake(problem, name))),
  ];
  const count = read.units?.length ?? 0;
  const leftOut = read.bad_rows?.length ?? 0;
  return (
    <section class="roster" aria-label={file.name}>
      <header class="row">
        <input
          type="text"
          aria-label="Name of the roster"
          autocomplete="off"
          value={file.name}
          onInput={(event) => desk.edit({ [id]: { name: event.currentTarget.value } })}
        />
        <span class="badge">
          {count} {count === 1 ? "unit" : "units"}
          {leftOut > 0 && `, ${leftOut} to mend`}
        </span>
        <Button label={`Download ${file.name}`} icon="download" bare onClick={() => downloadRoster(file)} />
        <Button
          label={`Take ${file.name} out of this fight`}
          icon="remove"
          bare
          onClick={() => putAway(desk, sheet)}
        />
      </header>
      <textarea
        ref={box}
        aria-label="Roster"
        spellcheck={false}
        wrap="off"
        rows={Math.min(12, file.text.split("\n", 12).length + 1)}
        value={file.text}
        onInput={(event) => desk.edit({ [id]: { text: event.currentTarget.value } })}
      />
      {mistakes.length > 0 && <ul aria-label="Mistakes">{mistakes}</ul>}
      {read.notes
        ?.filter((note) => !/left out, having (a )?mistake/.test(note))
        .map((note) => (
          <p class="warning">{withoutCommands(note)}</p>
        ))}
      {!inFight && (
        <Button
          label="Offer its units in the fight too"
          onClick={() => desk.change({ rosters: [...(desk.work.rosters ?? []), id] })}
        />
      )}
    </section>
  );
}

export function rostersView(desk: Desk): View {
  const { page, game, draft, work, sheets, builtIn, rules, change, notices } = desk;
  const spare = page.library.all("roster").filter(({ id }) => !sheets.some((sheet) => sheet.id === id));
  const names = numbered(spare.map(({ name }) => name));
  const start = (name: string, text: string) => addRosters(desk, [{ name, text }]);
  return {
    question: undefined,
    results: () => null,
    controls: (
      <>
        <Asking question="Which units can fight?" />
        <p class="muted small">
          A roster has a row for each unit, and a column for its name and each stat that it needs. A cost lets
          Best and Matrix buy it. Every view offers the units of the rosters here.
        </p>
        <details class="more" open={game.stats.length <= fewColumns}>
          <summary>The columns of this game</summary>
          <p class="muted small">{["name", ...game.stats.map(({ name }) => name)].map(titleOf).join(", ")}</p>
        </details>
        <div class="row">
          <Button
            label="Write a roster"
            icon="add"
            primary={sheets.length === 0}
            onClick={() => start("My units.csv", suggestedRoster(game, draft))}
          />
          <OpenButton
            label="Open a roster"
            onOpen={(files) => openRosters(desk, rules, files)}
            onError={notices.complain}
          />
          {builtIn.units.length > 0 && (
            <Button
              label="Edit the game's units"
              icon="copy"
              onClick={() => start(`${game.name} units.csv`, rosterText(game, builtIn.units))}
            />
          )}
          {spare.length > 0 && (
            <Menu
              label="Add one of yours"
              actions={spare.map(({ id }, at) => [
                names[at] ?? "",
                () => change({ rosters: [...(work.rosters ?? []), id] }),
              ])}
            />
          )}
        </div>
        {sheets.map((sheet) => (
          <RosterCard key={sheet.id} desk={desk} sheet={sheet} />
        ))}
      </>
    ),
  };
}
