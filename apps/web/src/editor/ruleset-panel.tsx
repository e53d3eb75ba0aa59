import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Problem } from "../api/types";
import { useAnswer } from "../api/use-answer";
import { withoutCode, withoutCommands } from "../results/words";
import { byTitle } from "../shell/game-chooser";
import { begin, openFiles } from "../shell/opening";
import { brought, rosterText } from "../state/rosters";
import { Button } from "../ui/button";
import { download } from "../ui/files";
import { Menu } from "../ui/menu";
import { OpenButton } from "../ui/open-button";
import type { Loaded, Shell } from "../views/view";
import { chapters } from "./chapters";
import { CodeEditor } from "./code-editor";
import { Manual } from "./manual";
import { variantOf } from "./templates";

export interface PanelProps {
  shell: Shell;
  loaded: Loaded | undefined;
  /** Undefined while they are being found. */
  problems: Problem[] | undefined;
  /** The answer in a line, for a phone. */
  glance: ComponentChildren;
}

function OwnRuleset({ shell, loaded, problems, source }: PanelProps & { source: string }) {
  const { catalogue, page, notices } = shell;
  const game = loaded?.game;
  const { files, references } = brought([...page.rosters.values()]);
  const checks = useAnswer<{ checks: number; notes: string[] }>(
    { route: "checks", body: { ruleset_text: source, rosters: references, files } },
    "",
  );
  const sound = problems?.every(({ file }) => file !== "ruleset") && !checks.busy;
  const failed = sound && !checks.retry ? checks.problems : [];
  const all = problems && !checks.busy ? [...problems, ...failed] : undefined;

  const edit = (text: string) => {
    const { place, work } = page;
    shell.edit({
      [place.game]: { text },
      [place.fight]: { example: work.fight && (work.example ?? game?.example) },
    });
  };
  const variant = (base: string) => {
    const { fight, rosters } = page.fightsOf(base)[0] ?? {};
    begin(shell, { text: variantOf(base, catalogue) }, { fight, rosters }, "ruleset");
  };
  const count = checks.data?.checks ?? 0;
  const passing = count === 1 ? "Its check passes." : `Its ${count} checks pass.`;

  return (
    <>
      <div class="row">
        <Menu
          label="Start another"
          actions={[
            ["From the starter", () => begin(shell, { text: page.starter }, {}, "ruleset")],
            ["A copy of this one", () => begin(shell, { text: source }, page.work, "ruleset")],
            ...byTitle(catalogue)
              .filter(({ duel }) => duel)
              .map(({ name, title }): [string, () => void] => [`A variant of ${title}`, () => variant(name)]),
          ]}
        />
        <OpenButton
          label="Open ruleset"
          onOpen={(opened) => openFiles(shell, { ruleset_text: source }, opened, "ruleset")}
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
      {checks.problems.length === 0 &&
        checks.data?.notes.map((note) => <p class="warning">{withoutCommands(note)}</p>)}
    </>
  );
}

function BuiltInRuleset({ shell, loaded: { game, draft, builtIn } }: { shell: Shell; loaded: Loaded }) {
  const canExtend = shell.catalogue.rulesets.some(({ name, duel }) => name === game.name && duel);
  const { source } = game;
  const work = { ...shell.page.work, fight: draft, example: undefined };
  // A game's units are not in its text, so a copy gets them as a roster.
  const units =
    builtIn.units.length > 0
      ? [{ name: `${game.name} units.csv`, text: rosterText(game, builtIn.units) }]
      : [];
  return (
    <>
      <div class="row">
        {canExtend && (
          <Button
            label="Make a variant"
            icon="edit"
            primary
            onClick={() => begin(shell, { text: variantOf(game.name, shell.catalogue) }, work, "ruleset")}
          />
        )}
        {source && (
          <Button
            label="Edit a copy"
            icon="copy"
            onClick={() => begin(shell, { text: source }, work, "ruleset", units)}
          />
        )}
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
export function RulesetPanel(props: PanelProps) {
  const { shell, loaded, glance } = props;
  const { source, place } = shell.page;
  const [guide, setGuide] = useState<{ address: string }>();
  const buttons = useRef<HTMLDivElement>(null);
  const turnTo = (address: string | undefined) => {
    setGuide(address === undefined ? undefined : { address });
    if (address === undefined) buttons.current?.querySelector("button")?.focus();
  };
  return (
    <section class="card editor" aria-label="Ruleset">
      <header class="row">
        <h2>{source === undefined ? "The game's rules" : "Your own game"}</h2>
        <div class="row" ref={buttons}>
          {chapters.slice(0, 4).map(({ title, file }) => (
            <Button label={title} icon="book" onClick={() => turnTo(file)} />
          ))}
        </div>
      </header>
      {glance}
      {source === undefined ? (
        loaded && <BuiltInRuleset shell={shell} loaded={loaded} />
      ) : (
        <OwnRuleset key={place.game} {...props} source={source} />
      )}
      {guide && (
        <Manual page={guide} onChange={turnTo} onTry={(text) => begin(shell, { text }, {}, "ruleset")} />
      )}
    </section>
  );
}
