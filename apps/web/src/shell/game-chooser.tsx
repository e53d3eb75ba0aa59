import type { Catalogue, Listing } from "../api/types";
import { withTitles } from "../results/format";
import type { PageDocument } from "../state/document";
import type { Place } from "../state/state";
import { Icon } from "../ui/icon";

const sortKey = (title: string) => title.replace(/^The /, "");

export const byTitle = ({ rulesets }: Catalogue) =>
  [...rulesets].sort((a, b) => sortKey(a.title).localeCompare(sortKey(b.title)));

/** A game's summary, to go beside its title. The command line's repeats that, and gives other games' ids. */
export function summaryOf({ title, summary }: Pick<Listing, "title" | "summary">, { rulesets }: Catalogue) {
  // An id with no hyphen may be an ordinary word.
  const ids = rulesets.filter(({ name }) => name.includes("-"));
  const rest = summary.startsWith(title) ? /^[,:]? (.+)/.exec(summary.slice(title.length))?.[1] : undefined;
  const words = rest ? rest.charAt(0).toUpperCase() + rest.slice(1) : summary;
  return withTitles(words, Object.fromEntries(ids.map((game) => [game.name, `“${game.title}”`])));
}

interface Props {
  catalogue: Catalogue;
  page: PageDocument;
}

export function GameSelect({ catalogue, page }: Props) {
  const { view, ruleset } = page.place;
  const choose = (name: string) =>
    page.go(
      name ? { view, ruleset: name } : { view: page.workOn(null).source ? view : "ruleset", ruleset: null },
    );
  return (
    <select aria-label="Game" value={ruleset ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
      {byTitle(catalogue).map(({ name, title }) => (
        <option value={name}>{title}</option>
      ))}
      <option value="">Your own game</option>
    </select>
  );
}

/** Where a first visit begins. */
export function GameChooser({ catalogue, page }: Props) {
  const heading = (title: string, place: Place) => (
    <h3>
      <button type="button" onClick={() => page.go(place)}>
        {title}
      </button>
      {Object.values(page.workOn(place.ruleset)).some(Boolean) && (
        <span class="badge">Your edits are kept</span>
      )}
    </h3>
  );
  return (
    <main class="games">
      <header>
        <h2>Who wins, how fast, and at what cost?</h2>
        <p class="muted">
          Choose a game. It opens on a real fight, and the odds follow each change that you make.
        </p>
      </header>
      <ul>
        {byTitle(catalogue).map(({ name, title, summary, example }) => (
          <li class="card">
            {heading(title, { view: "fight", ruleset: name })}
            <p class="muted">{summaryOf({ title, summary }, catalogue)}</p>
            {example.attacker && (
              <p class="matchup">
                <span class="attacker">{example.attacker}</span> v{" "}
                <span class="defender">{example.defender}</span>
              </p>
            )}
          </li>
        ))}
        <li class="card own">
          {heading("Your own game", { view: "ruleset", ruleset: null })}
          <p class="muted">Write its combat in a few lines, and get every chart and question for it.</p>
          <p class="matchup">
            <Icon name="edit" /> Open the editor
          </p>
        </li>
      </ul>
    </main>
  );
}
