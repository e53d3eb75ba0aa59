import { useMemo } from "preact/hooks";

import type { Game } from "../api/types";
import { useAnswer } from "../api/use-answer";
import { sides } from "../results/types";
import type { PageDocument } from "../state/document";
import { entriesOf, fitDraft, scenarioOf, withNewExample } from "../state/draft";
import { tagged } from "../state/following";
import { brought, joined } from "../state/rosters";
import type { Fight, Loaded } from "../views/view";

/** The game on show, with the user's rosters and fight. */
export function useGame(page: PageDocument) {
  const { place, source, work, rosters } = page;
  const { files, references } = brought([...rosters.values()]);
  const wanted = source === undefined ? { ruleset: place.game } : { ruleset_text: source || "{}" };
  const body = { ...wanted, rosters: references, files };
  const form = useAnswer<Game>({ route: "form", body }, [place.game, ...rosters.keys()].join());

  const sheets = [...rosters].map(([id, file], at) => ({
    ...{ id, file, read: form.data?.rosters[at] ?? {} },
    inFight: work.rosters?.includes(id) ?? false,
  }));
  const inFight = sheets.filter((sheet) => sheet.inFight);
  const game = useMemo(() => {
    const own = inFight.map(({ file, read }) => ({ name: file.name, read }));
    return form.data && { ...form.data, roster: joined(own, form.data.roster) };
  }, [form.data, inFight.length]);
  if (!game || !form.data) return { form, loaded: undefined };

  const edited = work.fight && (work.example ? withNewExample(game, work.fight, work.example) : work.fight);
  const draft = tagged(fitDraft(game, edited ?? game.example));
  const named = sides.flatMap((side) => entriesOf(draft, side)).flatMap(({ unit }) => unit ?? []);
  // One that cannot be read may hold any of them, and no other's unit must stand in for that unnoticed.
  const needed = inFight.filter(({ read: { units = [], bad_rows = [], problems } }) =>
    problems ? named.length > 0 : [...units, ...bad_rows].some(({ id }) => named.includes(id)),
  );
  const sent = brought(needed.map(({ file }) => file));
  // While the text is being checked, or is wrong, the fight is that of its last good form.
  const { ruleset, ruleset_text } = form.answered?.body as { ruleset?: string; ruleset_text?: string };
  const fight: Fight = {
    scenario: scenarioOf(game, draft),
    ruleset_text,
    roster: sent.references,
    files: sent.files,
  };
  const loaded: Loaded = {
    game,
    draft,
    fight,
    sheets,
    builtIn: form.data.roster,
    rules: { ruleset, ruleset_text },
  };
  return { form, loaded };
}
