import { ask, askText } from "../api/client";
import type { CheckedScenario, Question } from "../api/types";
import { inlineRuleset, isRuleset } from "../editor/yaml-text";
import { sides } from "../results/types";
import { unitName } from "../state/draft";
import { Button } from "../ui/button";
import { download, textOf } from "../ui/files";
import { OpenButton } from "../ui/open-button";
import type { Desk } from "../views/view";
import { copy } from "./clipboard";

const check = (body: object) => ask<CheckedScenario>({ route: "scenario", body });

function fightName({ game, draft }: Desk): string {
  return sides.map((side) => unitName(game, side, draft[side][0] ?? {})).join(" v ");
}

/** What can be done with the fight itself. `source` is the text of the user's own ruleset, if it is in use. */
export function FightActions({ desk, source }: { desk: Desk; source: string | undefined }) {
  const { change, notices } = desk;
  const afresh = { fight: undefined, example: undefined, plan: undefined };
  const open = async (file: File) => {
    const text = await textOf(file);
    if (isRuleset(text)) {
      change({ ...afresh, source: text }, { view: "ruleset", ruleset: null });
      return;
    }
    const { ruleset, entries, notes } = await check({ scenario: text });
    const own = inlineRuleset(text);
    change(
      { ...afresh, fight: entries, ...(own && { source: own }) },
      { view: "fight", ruleset: own ? null : ruleset },
    );
    notices.warn(notes);
  };
  const save = () => {
    check({ ...desk.fight, ruleset_text: source }).then(({ yaml }) => {
      download(fightName(desk), "yaml", yaml);
      notices.clear();
    }, notices.complain);
  };
  return (
    <div class="row">
      <OpenButton label="Open" onOpen={open} onError={notices.complain} />
      <Button label="Save" icon="download" onClick={save} />
      <Button label="Reset" icon="reset" onClick={() => change(afresh)} />
    </div>
  );
}

interface ResultProps {
  desk: Desk;
  question: Question;
  sheets: Record<string, object> | undefined;
  link: () => string;
}

/** What can be done with the answer on show. The engine writes each format, as the command line would. */
export function ResultActions({ desk, question: { route, body }, sheets, link }: ResultProps) {
  const { notices } = desk;
  const written = (format: string, more = {}) => askText({ route, body: { ...body, ...more, format } });
  const copyResults = () => {
    Promise.all([written("text", route === "run" ? { explain: false, log: false } : {}), check(desk.fight)])
      .then(([report, { yaml }]) => copy(`${report}\nThe scenario:\n${yaml}`))
      .then(() => notices.tell("Results copied"), notices.complain);
  };
  const copyLink = () => {
    copy(link()).then(() => notices.tell("Link copied"), notices.complain);
  };
  const save = (format: string, subject = route, more = {}) => {
    written(format, more).then((text) => {
      download(`${fightName(desk)} ${subject}`, format, text);
      notices.clear();
    }, notices.complain);
  };
  return (
    <div class="row actions">
      <Button label="Copy Results" icon="copy" onClick={copyResults} />
      <Button label="Copy Link" icon="link" onClick={copyLink} />
      {sheets ? (
        Object.entries(sheets).map(([subject, more]) => (
          <Button label={`${subject} CSV`} icon="download" onClick={() => save("csv", subject, more)} />
        ))
      ) : (
        <Button label="CSV" icon="download" onClick={() => save("csv")} />
      )}
      <Button label="Report" icon="download" onClick={() => save("html")} />
    </div>
  );
}
