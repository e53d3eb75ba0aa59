import { ask, askText } from "../api/client";
import type { CheckedScenario, Question } from "../api/types";
import { inlineRuleset } from "../editor/inline-ruleset";
import { sides } from "../results/types";
import { unitName } from "../state/draft";
import type { State } from "../state/state";
import { Button } from "../ui/button";
import { download } from "../ui/files";
import { OpenButton } from "../ui/open-button";
import type { Desk } from "../views/view";
import { copy } from "./clipboard";
import type { Notices } from "./notices";

function check(body: object): Promise<CheckedScenario> {
  return ask({ route: "scenario", body });
}

function fightName({ game, draft }: Desk): string {
  return sides.map((side) => unitName(game, side, draft[side][0] ?? {})).join(" v ");
}

interface FightProps {
  desk: Desk;
  onOpen: (state: Omit<State, "view">) => void;
  onReset: () => void;
}

/** What can be done with the fight itself. */
export function FightActions({ desk, onOpen, onReset }: FightProps) {
  const open = async (scenario: string) => {
    const { ruleset, entries } = await check({ scenario });
    const source = inlineRuleset(scenario);
    onOpen({ work: { fight: entries }, ...(source ? { ruleset: null, source } : { ruleset }) });
  };
  const save = () => {
    check(desk.fight).then(({ yaml }) => download(fightName(desk), "yaml", yaml), desk.complain);
  };
  return (
    <div class="row">
      <OpenButton label="Open" accept=".yaml,.yml,.json" onOpen={open} onError={desk.complain} />
      <Button label="Save" icon="download" onClick={save} />
      <Button label="Reset" icon="reset" onClick={onReset} />
    </div>
  );
}

interface ResultProps {
  desk: Desk;
  question: Question;
  link: () => string;
  notices: Notices;
}

/** What can be done with the answer on show. The server writes each format, as the command line would. */
export function ResultActions({ desk, question: { route, body }, link, notices }: ResultProps) {
  const written = (format: string, more = {}) => askText({ route, body: { ...body, ...more, format } });
  const copyResults = () => {
    Promise.all([written("text", route === "run" ? { explain: false, log: false } : {}), check(desk.fight)])
      .then(([report, { yaml }]) => copy(`${report}\nThe scenario:\n${yaml}`))
      .then(() => notices.tell("Results copied"), notices.complain);
  };
  const copyLink = () => {
    copy(link()).then(() => notices.tell("Link copied"), notices.complain);
  };
  const save = (format: string) => {
    written(format).then((text) => download(`${fightName(desk)} ${route}`, format, text), notices.complain);
  };
  return (
    <div class="row">
      <Button label="Copy Results" icon="copy" onClick={copyResults} />
      <Button label="Copy Link" icon="link" onClick={copyLink} />
      <Button label="CSV" icon="download" onClick={() => save("csv")} />
      <Button label="Report" icon="download" onClick={() => save("html")} />
    </div>
  );
}
