import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import type { Catalogue, Game, Problem } from "../api/types";
import { useAnswer } from "../api/use-answer";
import { withoutCode } from "../results/format";
import { byTitle } from "../shell/game-chooser";
import type { Notices } from "../shell/notices";
import type { PageDocument } from "../state/document";
import type { Draft } from "../state/state";
import { Button } from "../ui/button";
import { download, textOf } from "../ui/files";
import { OpenButton } from "../ui/open-button";
import type { Desk } from "../views/view";
import { CodeEditor } from "./code-editor";
import { type Chapter, chapters, Manual } from "./manual";

interface Props {
  catalogue: Catalogue;
  page: PageDocument;
  change: Desk["change"];
  notices: Notices;
  game: Game | undefined;
  draft: Draft | undefined;
  /** The text of the user's own ruleset; undefined while another game is on show. */
  source: string | undefined;
  /** Undefined while they are being found. */
  problems: Problem[] | undefined;
  /** The answer in a line, for a phone. */
  glance: ComponentChildren;
}

function variantOf(base: string): string {
  return `name: my-${base}
extends: ${base}

# As it stands, this is ${base}. What you write here replaces that part of it,
# and the rest stays. To try one, take the # from the start of its line:
# hit: 75%
# schedule: simultaneous
`;
}

/** Makes this text the user's own ruleset. Its fight is the one given, or else its example. */
function begin({ page, change, notices }: Props, source: string, fight?: Draft): void {
  const had = page.workOn(null).source;
  change({ source, fight, example: undefined, plan: undefined }, { view: "ruleset", ruleset: null });
  if (had && had !== source) notices.tell("Undo brings back the ruleset that you had.");
}

function OwnRuleset(props: Props & { source: string }) {
  const { catalogue, page, change, notices, game, source, problems } = props;
  const checks = useAnswer<{ checks: number; notes: string[] }>(
    { route: "checks", body: { ruleset_text: source } },
    "",
  );
  const sound = problems?.every(({ file }) => file !== "ruleset") && !checks.busy;
  const failed = sound && !checks.retry ? checks.problems : [];
  const all = problems && !checks.busy ? [...problems, ...failed] : undefined;

  const edit = (text: string) => {
    const { fight, example } = page.workOn(null);
    change({ source: text, example: fight && (example ?? game?.example) });
  };
  const startFrom = (select: HTMLSelectElement) => {
    const base = select.value.trim();
    select.value = "";
    begin(props, base ? variantOf(base) : catalogue.starter, base ? page.workOn(base).fight : undefined);
  };
  const count = checks.data?.checks ?? 0;
  const passing = count === 1 ? "Its check passes." : `Its ${count} checks pass.`;

  return (
    <>
      <div class="row">
        <select aria-label="Start from" onChange={(event) => startFrom(event.currentTarget)}>
          <option value="" hidden>
            Start from…
          </option>
          <option value=" ">The starter</option>
          {byTitle(catalogue)
            .filter(({ duel }) => duel)
            .map((base) => (
              <option value={base.name}>A variant of {base.title}</option>
            ))}
        </select>
        <OpenButton
          label="Open ruleset"
          onOpen={async (file) => begin(props, await textOf(file))}
          onError={notices.complain}
        />
        <Button
          label="Save ruleset"
          icon="download"
          onClick={() => download(game?.name ?? "my-game", "yaml", source)}
        />
      </div>
      <CodeEditor
        text={source}
        game={game}
        problems={all?.filter(({ file, line }) => file === "ruleset" && line > 0)}
        onChange={edit}
      />
      <p class={failed.length > 0 ? "checks mistake" : "checks muted small"} role="status">
        {failed.map(({ message, line }) => (line > 0 ? `Line ${line}: ${message}` : message)).join("\n")}
        {sound && checks.problems.length === 0 && (count > 0 ? passing : "It has no checks yet.")}
      </p>
      {checks.problems.length === 0 && checks.data?.notes.map((note) => <p class="warning">{note}</p>)}
    </>
  );
}

function BuiltInRuleset(props: Props & { game: Game }) {
  const { catalogue, page, game, draft } = props;
  const canExtend = catalogue.rulesets.some(({ name, duel }) => name === game.name && duel);
  const { source } = game;
  return (
    <>
      <div class="row">
        {canExtend && (
          <Button
            label="Make a variant"
            icon="edit"
            primary
            onClick={() => begin(props, variantOf(game.name), draft)}
          />
        )}
        {source && <Button label="Edit a copy" icon="copy" onClick={() => begin(props, source)} />}
        <Button label="Go to your own game" onClick={() => page.go({ view: "ruleset", ruleset: null })} />
      </div>
      {source ? (
        <CodeEditor key={game.name} text={source} />
      ) : (
        <>
          <p class="muted">{game.title} is written in C++, so it has no YAML to show. These are its rules.</p>
          <dl class="mechanics">
            {game.mechanics.map(({ label, words }) => (
              <div>
                <dt>{label}</dt>
                <dd>{withoutCode(words)}</dd>
              </div>
            ))}
          </dl>
        </>
      )}
    </>
  );
}

/** A game's rules: the user's own to edit, or another's to read. */
export function RulesetPanel(props: Props) {
  const { game, source, glance } = props;
  const [chapter, setChapter] = useState<Chapter>();
  return (
    <section class="card editor" aria-label="Ruleset">
      <header class="row">
        <h2>{source === undefined ? "The game's rules" : "Your own game"}</h2>
        <div class="row">
          {chapters.map((each) => (
            <Button label={each} icon="book" onClick={() => setChapter(each)} />
          ))}
        </div>
      </header>
      {glance}
      {source === undefined ? (
        game && <BuiltInRuleset {...props} game={game} />
      ) : (
        <OwnRuleset {...props} source={source} />
      )}
      {chapter && <Manual chapter={chapter} onChange={setChapter} />}
    </section>
  );
}
