import { amountText } from "../charts/style";
import { type PerSide, type Side, sides, type Standing } from "./types";
import { titleOf } from "./words";

/** Past this many on a side, a unit is only its bar. */
const maxNamed = 12;

export interface Fighter extends Partial<Standing> {
  name: string;
  side: Side;
  health: number;
  full_health: number;
  /** What has just happened to its health. */
  change?: number;
  acting?: boolean;
  summoned?: boolean;
}

function FighterRow({
  name,
  health,
  full_health,
  change = 0,
  acting,
  benched,
  summoned,
  statuses = {},
}: Fighter) {
  const marks = [
    ...(benched ? ["On the bench"] : []),
    ...(summoned && health > 0 ? ["Summoned"] : []),
    ...Object.entries(statuses).map(([status, words]) =>
      words === "true" ? titleOf(status) : `${titleOf(status)}: ${words}`,
    ),
  ];
  const classes = [health <= 0 && "fallen", acting && "acting", benched && "benched"];
  return (
    <li class={classes.filter(Boolean).join(" ")} title={[name, ...marks].join(" · ")}>
      <span class="who">{name}</span>
      <span class="health">
        {change !== 0 && <b>{(change > 0 ? "+" : "−") + amountText(Math.abs(change))}</b>}{" "}
        {amountText(health)} / {amountText(full_health)}
      </span>
      <i class="meter" style={{ "--filled": `${Math.min(100, (100 * health) / full_health)}%` }} />
      {marks.length > 0 && (
        <span class="marks">
          {marks.map((mark) => (
            <small>{mark}</small>
          ))}
        </span>
      )}
    </li>
  );
}

/** Both sides at one moment of a fight. */
export function Fighters({ units, names }: { units: Fighter[]; names: PerSide<string> }) {
  return (
    <div class="fighters">
      {sides.map((side) => {
        const own = units.filter((unit) => unit.side === side);
        return (
          <ul class={own.length > maxNamed ? `${side} crowd` : side} aria-label={names[side]}>
            {own.map((unit) => (
              <FighterRow {...unit} />
            ))}
          </ul>
        );
      })}
    </div>
  );
}
