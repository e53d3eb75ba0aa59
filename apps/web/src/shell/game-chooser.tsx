import type { Catalogue, Listing } from "../api/types";
import { unitsInWords, withTitles } from "../results/words";
import { isId, newId } from "../state/library";
import { ownGames } from "../state/names";
import { Icon } from "../ui/icon";
import type { Shell } from "../views/view";
import { YourLibrary } from "./your-library";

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

export function GameSelect({ catalogue, page }: Shell) {
  const { view, game } = page.place;
  const own = ownGames(page.library);
  const choose = (name: string) =>
    page.go(name ? page.placeOf(name, view) : page.placeOf(newId(), "ruleset"));
  return (
    <select aria-label="Game" value={game} onChange={(event) => choose(event.currentTarget.value)}>
      {byTitle(catalogue).map(({ name, title }) => (
        <option value={name}>{title}</option>
      ))}
      <optgroup label="Your own games">
        {own.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
        {isId(game) && !page.library.get(game) && <option value={game}>Your own game</option>}
        <option value="">A new game…</option>
      </optgroup>
    </select>
  );
}

/** Where a first visit begins. */
export function GameChooser(shell: Shell) {
  const { catalogue, page } = shell;
  const heading = (title: string, go: () => void) => (
    <h3>
      <button type="button" onClick={go}>
        {title}
      </button>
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
      <YourLibrary {...shell} />
      <ul class="cards">
        {byTitle(catalogue).map(({ name, title, summary, example }) => (
          <li class="card">
            {heading(title, () => page.go(page.placeOf(name, "fight")))}
            <p class="muted">{summaryOf({ title, summary }, catalogue)}</p>
            {example.attacker && (
              <p class="matchup">
                <span class="attacker">{unitsInWords(example.attacker)}</span> v{" "}
                <span class="defender">{unitsInWords(example.defender)}</span>
              </p>
            )}
          </li>
        ))}
        <li class="card own">
          {heading("Your own game", () => page.go(page.placeOf(newId(), "ruleset")))}
          <p class="muted">Write its combat in a few lines, and get every chart and question for it.</p>
          <p class="matchup">
            <Icon name="edit" /> Open the editor
          </p>
        </li>
      </ul>
    </main>
  );
}
