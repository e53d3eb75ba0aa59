import { amountText } from "../charts/style";
import { type PerSide, type Side, sides, type Standing } from "./types";
import { titleOf } from "./words";

/** Past this many on a side, units of one kind share a row. */
const fewUnits = 7;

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

function marksOf({ health, benched, summoned, statuses = {} }: Fighter): string[] {
  return [
    ...(benched ? ["On the bench"] : []),
    ...(summoned && health > 0 ? ["Summoned"] : []),
    ...Object.entries(statuses).map(([status, words]) =>
      words === "true" ? titleOf(status) : `${titleOf(status)}: ${words}`,
    ),
  ];
}

const meter = ({ health, full_health }: Fighter) => (
  <i class="meter" style={{ "--filled": `${Math.min(100, (100 * health) / full_health)}%` }} />
);

const marked = (marks: string[]) =>
  marks.length > 0 && (
    <span class="marks">
      {marks.map((mark) => (
        <small>{mark}</small>
      ))}
    </span>
  );

function FighterRow(unit: Fighter) {
  const { name, health, full_health, change = 0, acting, benched } = unit;
  const marks = marksOf(unit);
  const classes = [health <= 0 && "fallen", acting && "acting", benched && "benched"];
  return (
    <li class={classes.filter(Boolean).join(" ")} title={[name, ...marks].join(" · ")}>
      <span class="who">{name}</span>
      <span class="health">
        {change !== 0 && <b>{(change > 0 ? "+" : "−") + amountText(Math.abs(change))}</b>}{" "}
        {amountText(health)} / {amountText(full_health)}
      </span>
      {meter(unit)}
      {marked(marks)}
    </li>
  );
}

/** Several units of one kind, with a bar for each. */
function KindRow({ name, units }: { name: string; units: Fighter[] }) {
  const standing = units.filter(({ health }) => health > 0);
  const marks = standing.flatMap(marksOf);
  const counted = (mark: string) => `${mark} ×${marks.filter((other) => other === mark).length}`;
  const classes = ["kind", standing.length === 0 && "fallen", units.some(({ acting }) => acting) && "acting"];
  return (
    <li class={classes.filter(Boolean).join(" ")}>
      <span class="who">{name}</span>
      <span class="health">
        {standing.length} of {units.length}
      </span>
      <span class="meters">{units.map(meter)}</span>
      {marked([...new Set(marks)].map(counted))}
    </li>
  );
}

/** The units by their names, less the numbers that tell those of a kind apart. */
function byKind(units: Fighter[]): [string, Fighter[]][] {
  const kinds = new Map<string, Fighter[]>();
  for (const unit of units) {
    const kind = unit.name.replace(/ \d+$/, "");
    if (!kinds.has(kind)) kinds.set(kind, []);
    kinds.get(kind)?.push(unit);
  }
  return [...kinds];
}

/** Both sides at one moment of a fight. */
export function Fighters({ units, names }: { units: Fighter[]; names: PerSide<string> }) {
  const row = (unit: Fighter) => <FighterRow {...unit} />;
  return (
    <div class="fighters">
      {sides.map((side) => {
        const own = units.filter((unit) => unit.side === side);
        return (
          <ul class={side} aria-label={names[side]}>
            {own.length > fewUnits
              ? byKind(own).map(([name, kind]) =>
                  kind.length > 1 ? <KindRow name={name} units={kind} /> : kind.map(row),
                )
              : own.map(row)}
          </ul>
        );
      })}
    </div>
  );
}
