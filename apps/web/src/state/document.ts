// What one tab has on show from the library, and the ways to change it.

import { History, type Way } from "./history";
import { isId, Library, newId } from "./library";
import { type Kept, type KeptAs, type Place, placeSchema, type RosterFile, type Work } from "./state";
import { readForTab, same, writeForTab } from "./storage";

/** By id, the keys to change in each item. Undefined deletes it. */
export type Edits = Record<string, Partial<Kept> | undefined>;

export class PageDocument {
  readonly library = new Library();
  readonly history = new History(this.library);
  /** Undefined on a first visit. */
  readonly lastPlace = readForTab("shown", placeSchema);
  place: Place;
  private readonly listeners = new Set<() => void>();

  /** `starter` is the text that a game of the user's own begins with. */
  constructor(
    first: string,
    readonly starter: string,
  ) {
    this.place = this.placeOf(first, "games");
  }

  get work(): KeptAs<"fight"> {
    return this.library.find("fight", this.place.fight) ?? { kind: "fight", game: this.place.game };
  }

  /** The text of the game on show, if it is the user's own. */
  get source(): string | undefined {
    const { game } = this.place;
    return isId(game) ? (this.library.find("ruleset", game)?.text ?? this.starter) : undefined;
  }

  /** The fight's rosters by id, and then any that only its matrix plays. */
  get rosters(): Map<string, RosterFile> {
    const { rosters = [], matrixRoster = "" } = this.work;
    return new Map(
      [...rosters, matrixRoster].flatMap((id) => {
        const roster = this.library.find("roster", id);
        return roster ? [[id, roster] as const] : [];
      }),
    );
  }

  fightsOf(game: string) {
    return this.library.all("fight").filter((fight) => fight.game === game);
  }

  /** The game's latest fight, or else its example. */
  placeOf(game: string, view: Place["view"]): Place {
    return { view, game, fight: this.fightsOf(game)[0]?.id ?? newId() };
  }

  /** Gives a function that stops the calls. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  go(place: Partial<Place>): void {
    const { view, game, fight } = { ...this.place, ...place };
    this.place = { view, game, fight };
    writeForTab("shown", this.place);
    for (const listener of this.listeners) listener();
  }

  /** Adds a fight to the library, and goes to it. `game` is a built-in one's name, or a ruleset's id. */
  begin(game: string, work: Work, view: Place["view"]): void {
    if (game === this.place.game) this.keepStarter();
    this.go({ view, game, fight: this.library.add({ ...work, kind: "fight", game }) });
  }

  /** One action, which can be undone. It changes only the keys that it names. */
  edit(edits: Edits, joins = false): void {
    if (this.place.view !== "games") this.keepStarter();
    const changes = Object.entries(edits).flatMap(([id, keys]) => {
      const before = this.library.get(id);
      const old = before ?? (id === this.place.fight ? this.work : undefined);
      const next = keys && old && ({ ...old, ...keys } as Kept);
      if (same(next, old)) return [];
      this.library.put(id, next);
      return [{ id, before, after: this.library.get(id) }];
    });
    if (changes.length > 0) this.history.record(this.place, changes, joins);
    this.go({});
  }

  /** It goes to the view where the action was taken, so that what changes is in sight. */
  step(way: Way): void {
    const place = this.history.take(way, this.place);
    if (place) this.go({ view: place.view });
  }

  /** A new game is stored only once something is done with it. */
  private keepStarter(): void {
    const { game } = this.place;
    if (isId(game) && !this.library.get(game))
      this.library.put(game, { kind: "ruleset", text: this.starter });
  }
}
