import { Button } from "../ui/button";
import { labelOf, linesOf } from "./tables";
import { Figure, TextTableView } from "./text-table";
import type { Best } from "./types";

interface Props {
  best: Best;
  onUse?: (choice: Best["best"][number]) => void;
  /** It answers an older question, or only roughly, so it cannot be used. */
  stale?: boolean;
}

export function BestResults({ best, onUse, stale }: Props) {
  const goal = best.columns.find(({ name }) => name === best.goal.metric);
  const lines = linesOf(best);
  const values = lines.map((line) => line.number(best.goal.metric) ?? 0);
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
            const words = (name: string) => lines[at]?.words(name) ?? "";
            const notes = [`Costs ${words("cost")}`, at > 0 && choice.tied && "as good as the first"];
            return (
              <li>
                <div>
                  <b>{words("choice")}</b>
                  <p class="muted small">{notes.filter(Boolean).join(" · ")}</p>
                </div>
                {goal && (
                  <div class={`score ${best.side}`} title={labelOf(goal)}>
                    <Figure text={words(goal.name)} />
                    {goal.quantity === "duration" && <small> {goal.unit}</small>}
                    <i class="meter" style={{ "--filled": `${(100 * (values[at] ?? 0)) / full}%` }} />
                  </div>
                )}
                {onUse && (
                  <Button label="Use" primary={at === 0} disabled={stale} onClick={() => onUse(choice)} />
                )}
              </li>
            );
          })}
        </ol>
      </section>
      <section class="card">
        <TextTableView table={best.shown} />
      </section>
    </>
  );
}
