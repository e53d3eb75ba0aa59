import { useMemo } from "preact/hooks";

import type { Game, Roster } from "../api/types";
import { useAnswer } from "../api/use-answer";
import { titleOf } from "../results/format";
import { sides } from "../results/types";
import { entriesOf, fitDraft, scenarioOf, withNewExample } from "../state/draft";
import type { Work } from "../state/state";
import type { Fight } from "../views/view";

/** The user's units and sides, then those of the game that they do not replace. None is named by a raw id. */
function joined(own: Roster | undefined, builtIn: Roster): Roster {
  const over = <T extends { id: string; name: string }>(mine: T[] = [], others: T[]) =>
    [...mine, ...others.filter(({ id }) => !mine.some((each) => each.id === id))].map((each) =>
      each.name === each.id ? { ...each, name: titleOf(each.id) } : each,
    );
  return { units: over(own?.units, builtIn.units), groups: over(own?.groups, builtIn.groups) };
}

/** The game on show, with the user's roster and fight. `source` is the text of their own, if it is that. */
export function useGame(ruleset: string | null, source: string | undefined, work: Work) {
  const form = useAnswer<Game>(
    { route: "form", body: source === undefined ? { ruleset } : { ruleset_text: source || "{}" } },
    ruleset ?? "",
  );
  // While the text is being checked, or is wrong, the fight is that of its last good form.
  const rules = form.answered?.body as { ruleset_text?: string } | undefined;
  const sheet = work.roster && { roster_text: work.roster.text, roster_name: work.roster.name };
  const own = useAnswer<Roster & { notes: string[] }>(
    rules && sheet && { route: "roster", body: { ...rules, ...sheet } },
    ruleset ?? "",
  );

  const units = work.rosterInFight ? own.data : undefined;
  const game = useMemo(
    () => form.data && { ...form.data, roster: joined(units, form.data.roster) },
    [form.data, units],
  );
  const awaited = work.rosterInFight && own.busy && !own.data;
  if (!game || awaited) return { form, rosterNotes: [], loaded: undefined };

  const edited = work.fight && (work.example ? withNewExample(game, work.fight, work.example) : work.fight);
  const draft = fitDraft(game, edited ?? game.example);
  const named = sides.flatMap((side) => entriesOf(draft, side)).map(({ unit }) => unit);
  const fight: Fight = {
    ...(units?.units.some(({ id }) => named.includes(id)) && { ...own.answered?.body, ruleset: undefined }),
    scenario: scenarioOf(game, draft),
    ruleset_text: rules?.ruleset_text,
  };
  const rosterNotes = own.problems.length === 0 ? (own.data?.notes ?? []) : [];
  return { form, rosterNotes, loaded: { game, draft, fight, rules: rules ?? {} } };
}
