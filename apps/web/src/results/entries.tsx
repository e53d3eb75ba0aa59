import { formatCell, formatChance, titleOf } from "./format";
import { type EntryResult, type PerSide, type Side, sides } from "./types";

/** Whether there is more to tell of the units than of their sides. */
export function hasSeveral(units: PerSide<EntryResult[]>): boolean {
  return sides.some((side) => units[side].length > 1 || units[side].some(({ count }) => count > 1));
}

const brief = (mean: number | null) => formatCell(mean && Number(mean.toFixed(2)));

/** How each entry fares: how many of it survive, and what it does. */
export function Entries({ units }: { units: PerSide<EntryResult[]> }) {
  const mostDamage = Math.max(
    ...sides.flatMap((side) => units[side].map((entry) => entry.damage_dealt ?? 0)),
  );
  const inWaves = units.defender.some(({ wave }) => wave > 1);
  const meter = (share: number) => <i class="meter" style={{ "--filled": `${100 * (share || 0)}%` }} />;
  const row = (
    side: Side,
    { name, count, wave, survivors, health_left, damage_dealt, actions }: EntryResult,
  ) => {
    const notes = [
      inWaves && side === "defender" && `Wave ${wave}`,
      ...Object.entries(actions)
        .filter(([action, times]) => times && (action !== "attack" || Object.keys(actions).length > 1))
        .map(([action, times]) => `${titleOf(action)} ×${Number(times?.toPrecision(2))}`),
    ];
    return (
      <tr class={side}>
        <th scope="row">
          {count === 1 ? name : `${count} ${name}`}
          <small>{notes.filter(Boolean).join(" · ")}</small>
        </th>
        <td>
          {count === 1 ? formatChance(survivors) : `${brief(survivors)} of ${count}`}
          {meter(survivors / count)}
        </td>
        <td>
          {brief(damage_dealt)}
          {meter((damage_dealt ?? 0) / mostDamage)}
        </td>
        <td class="right">{brief(health_left)}</td>
      </tr>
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
          <tbody>{units[side].map((entry) => row(side, entry))}</tbody>
        ))}
      </table>
      <p class="muted small">Each figure is a mean over all fights, for the entry's units together.</p>
    </section>
  );
}
