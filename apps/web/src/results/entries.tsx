import { type EntryResult, type PerSide, sides, type TextTable } from "./types";

/** How each entry fares. `table` is the report's, which has a row for each in the same order. */
export function Entries({ units, table }: { units: PerSide<EntryResult[]>; table: TextTable }) {
  const entries = sides.flatMap((side) => units[side].map((entry) => ({ ...entry, side })));
  const mostDamage = Math.max(...entries.map((entry) => entry.damage_dealt ?? 0));
  const inWaves = units.defender.some(({ wave }) => wave > 1);
  // The game's own metrics come between the usual figures and the actions.
  const headings = table.headings.map(({ text }) => text);
  const own = headings.slice(headings.indexOf("Damage dealt") + 1).filter((text) => text !== "Actions");
  const meter = (share: number) => <i class="meter" style={{ "--filled": `${100 * (share || 0)}%` }} />;
  const row = (
    { side, name, count, wave, survivors, damage_dealt, actions }: (typeof entries)[number],
    at: number,
  ) => {
    const under = (heading: string, index = at) =>
      table.rows[index]?.[table.headings.findIndex(({ text }) => text === heading)];
    const first = entries.findIndex((entry) => entry.side === side);
    const place = inWaves && side === "defender" ? `Wave ${wave}` : !name && under("Side", first);
    const acts = Object.keys(actions).some((action) => action !== "attack" && actions[action]);
    return (
      <>
        <tr class={side}>
          <th scope="row">
            {under("Unit")}
            <small>{place}</small>
          </th>
          <td>
            {under("Survives")}
            {meter(survivors / count)}
          </td>
          <td>
            {under("Damage dealt")}
            {meter((damage_dealt ?? 0) / mostDamage)}
          </td>
          <td class="right">{under("Health left")}</td>
        </tr>
        {(own.length > 0 || acts) && (
          <tr class="own">
            <td colSpan={4}>
              {own.map((heading) => (
                <span>
                  {heading} <b>{under(heading)}</b>
                </span>
              ))}
              {acts && <span>Actions: {under("Actions")}</span>}
            </td>
          </tr>
        )}
      </>
    );
  };
  return (
    <section class="card entries" aria-label="Units">
      <table>
        <thead>
          <tr>
            <th scope="col">Unit</th>
            <th scope="col">Survives</th>
            <th scope="col">Damage dealt</th>
            <th scope="col" class="right">
              Health left
            </th>
          </tr>
        </thead>
        {sides.map((side) => (
          <tbody>{entries.map((entry, at) => entry.side === side && row(entry, at))}</tbody>
        ))}
      </table>
      <p class="muted small">{table.notes.join(" ")}</p>
    </section>
  );
}
