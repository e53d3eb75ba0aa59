import { Button } from "../ui/button";
import { formatCell } from "./format";
import { labelOf, numberAt, toTextTable, wordsAt } from "./tables";
import { Figure, TextTableView } from "./text-table";
import type { Best } from "./types";

interface Props {
  best: Best;
  onUse?: (choice: Best["best"][number]) => void;
}

export function BestResults({ best, onUse }: Props) {
  const goal = best.columns.find(({ name }) => name === best.goal.metric);
  const values = best.rows.map((row) => numberAt(row, best.goal.metric) ?? 0);
  const full = Math.max(goal?.quantity === "chance" ? 1 : Number.MIN_VALUE, ...values);
  return (
    <>
      <section class="card answer" aria-label="Answer">
        <header class="row">
          <h2>{best.title}</h2>
          <span class="badge">
            {best.exhaustive ? `All ${best.choices} tried` : "Searched, not all tried"}
          </span>
        </header>
        <ol class="podium">
          {best.best.map((choice, at) => {
            const row = best.rows[at] ?? {};
            const notes = [
              `Costs ${formatCell(choice.cost)}`,
              at > 0 && choice.tied && "as good as the first",
            ];
            return (
              <li>
                <div>
                  <b>{formatCell(row.choice)}</b>
                  <p class="muted small">{notes.filter(Boolean).join(" · ")}</p>
                </div>
                {goal && (
                  <div class={`score ${best.side}`} title={labelOf(goal)}>
                    <Figure text={wordsAt(row, goal)} />
                    {goal.quantity === "duration" && <small> {goal.unit}</small>}
                    <i class="meter" style={{ "--filled": `${(100 * (values[at] ?? 0)) / full}%` }} />
                  </div>
                )}
                {onUse && <Button label="Use" primary={at === 0} onClick={() => onUse(choice)} />}
              </li>
            );
          })}
        </ol>
      </section>
      <section class="card">
        <TextTableView table={toTextTable(best, "")} />
      </section>
    </>
  );
}
