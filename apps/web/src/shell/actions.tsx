import { ask } from "../api/client";
import type { CheckedScenario, Drawn } from "../api/types";
import { fightName, numbered } from "../state/names";
import { linkTo } from "../state/link";
import { followUnits } from "../state/following";
import { homeInYaml } from "../state/home";
import { Button } from "../ui/button";
import { download } from "../ui/files";
import { Menu } from "../ui/menu";
import { OpenButton } from "../ui/open-button";
import type { Desk } from "../views/view";
import { copy } from "./clipboard";
import { openFiles } from "./opening";

const check = (body: object) => ask<CheckedScenario>({ route: "scenario", body });

/** The fight's name, the game's other fights, and what can be done with the fight itself. */
export function FightActions({ desk }: { desk: Desk }) {
  const { page, game, draft, work, rules, change, setFight, notices } = desk;
  const { place } = page;
  const save = () => {
    check({ ...desk.fight, ruleset_text: page.source }).then(({ yaml }) => {
      download(fightName(draft), "yaml", yaml + homeInYaml(game, draft));
      notices.clear();
    }, notices.complain);
  };
  const reset = () => {
    const fight = draft.name ? { ...game.example, name: draft.name } : undefined;
    change({ ...followUnits(game, draft, game.example, work), fight, example: undefined, plan: undefined });
  };
  const others = page.fightsOf(place.game).filter(({ id }) => id !== place.fight);
  const names = numbered(others.map(({ fight }) => fightName(fight)));
  const copied = { ...work, fight: { ...draft, name: `Copy of ${fightName(draft)}` }, example: undefined };
  return (
    <>
      <div class="row naming">
        <input
          type="text"
          aria-label="Name of this fight"
          autocomplete="off"
          placeholder="Name this fight"
          value={draft.name ?? ""}
          onInput={(event) => setFight({ ...draft, name: event.currentTarget.value })}
        />
        <Menu
          label="Your fights"
          actions={[
            ["Start a new fight", () => page.begin(place.game, { rosters: work.rosters }, place.view)],
            ["Copy this fight", () => page.begin(place.game, copied, place.view)],
            ...others.map(({ id }, at): [string, () => void] => [
              names[at] ?? "",
              () => page.go({ fight: id }),
            ]),
          ]}
        />
      </div>
      <div class="row filing">
        <OpenButton
          label="Open"
          onOpen={(files) => openFiles(desk, rules, files, "scenario")}
          onError={notices.complain}
        />
        <Button label="Save" icon="download" onClick={save} />
        <Button label="Reset" icon="reset" onClick={reset} />
      </div>
    </>
  );
}

interface ResultProps {
  desk: Desk;
  route: string;
  /** The answer on show. */
  answer: Drawn | undefined;
  /** It is not the full answer to the fight as that now stands. */
  stale: boolean;
}

/** What can be done with the answer on show. Nothing is worked out again. */
export function ResultActions({ desk, route, answer, stale }: ResultProps) {
  const { page, draft, fight, notices } = desk;
  const { text = "", csv = "", ranking } = answer?.downloads ?? {};
  const disabled = !answer;
  const copyResults = () => {
    check(fight)
      .then(({ yaml }) => copy(`${text}\nThe scenario:\n${yaml}`))
      .then(() => notices.tell("Results copied"), notices.complain);
  };
  const copyLink = () => {
    // A link spells out the fight, since a later release may have another example.
    copy(linkTo(page, { fight: draft, example: undefined })).then(
      () => notices.tell("Link copied"),
      notices.complain,
    );
  };
  const save = (subject: string, ending: string, content: string) =>
    download(`${fightName(draft)} ${subject}`, ending, content);
  const saveReport = () => {
    // In JSON a `<` can only be inside a string, where this escape means the same and cannot end the script.
    const json = JSON.stringify(answer?.drawn).replaceAll("<", "\\u003c");
    ask<{ html: string }>({ route: "report", body: {} }).then(
      ({ html }) =>
        save(
          route,
          "html",
          html.replace("@COMMAND@", route).replace('"@ANSWER@"', () => json),
        ),
      notices.complain,
    );
  };
  const sheet = (label: string, subject: string, content: string) => (
    <Button label={label} icon="download" disabled={disabled} onClick={() => save(subject, "csv", content)} />
  );
  return (
    <div class="row actions">
      <Button label="Copy Results" icon="copy" disabled={stale} onClick={copyResults} />
      <Button label="Copy Link" icon="link" onClick={copyLink} />
      {ranking && sheet("Ranking CSV", "ranking", ranking)}
      {ranking ? sheet("Matchups CSV", "matchups", csv) : sheet("CSV", route, csv)}
      <Button label="Report" icon="download" disabled={disabled} onClick={saveReport} />
    </div>
  );
}
