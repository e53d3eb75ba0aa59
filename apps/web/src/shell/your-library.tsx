import type { ComponentChildren } from "preact";

import { fightName, gameTitle, ownGames } from "../state/names";
import { Button } from "../ui/button";
import { downloadRoster } from "../ui/files";
import type { Shell } from "../views/view";

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const inFights = (count: number) => (count === 1 ? "1 fight" : `${count} fights`);

function List({ title, rows }: { title: string; rows: ComponentChildren[] }) {
  return rows.length === 0 ? null : (
    <section class="card" aria-label={title}>
      <h3>{title}</h3>
      <ul>{rows}</ul>
    </section>
  );
}

/** All that the browser keeps for the user. */
export function YourLibrary({ catalogue, page, edit, notices }: Shell) {
  const fights = page.library.all("fight");
  const games = ownGames(page.library);
  const row = (id: string, name: string, detail: string, open: () => void, deletes: string[]) => {
    const remove = () => {
      edit(Object.fromEntries(deletes.map((each) => [each, undefined])));
      notices.tell(`${name} is deleted. Undo brings it back.`);
    };
    return (
      <li key={id}>
        <button type="button" onClick={open}>
          <b>{name}</b> <small>{detail}</small>
        </button>
        {deletes.length > 0 && <Button label={`Delete ${name}`} icon="remove" bare onClick={remove} />}
      </li>
    );
  };

  const ofFights = fights.map(({ id, game, fight, changed }) => {
    const detail = `${gameTitle(game, catalogue, games)} · ${day.format(changed)}`;
    return row(id, fightName(fight), detail, () => page.go({ view: "fight", game, fight: id }), [id]);
  });
  const ofGames = games.map(({ id, title }) => {
    const its = fights.filter(({ game }) => game === id).map((fight) => fight.id);
    return row(id, title, `With ${inFights(its.length)}`, () => page.go(page.placeOf(id, "ruleset")), [
      id,
      ...its,
    ]);
  });
  const ofRosters = page.library.all("roster").map(({ id, name, text }) => {
    const users = fights.filter(({ rosters }) => rosters?.includes(id));
    const [user] = users;
    return user
      ? row(
          id,
          name,
          `In ${inFights(users.length)}`,
          () => page.go({ view: "rosters", game: user.game, fight: user.id }),
          [],
        )
      : row(id, name, "In no fight; press to download it", () => downloadRoster({ name, text }), [id]);
  });
  return (
    <div class="library">
      <List title="Your fights" rows={ofFights} />
      <List title="Your games" rows={ofGames} />
      <List title="Your rosters" rows={ofRosters} />
    </div>
  );
}
