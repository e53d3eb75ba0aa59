import { useState } from "preact/hooks";

import { Button } from "../ui/button";
import type { TextTable } from "./types";
import { inPlainWords } from "./words";

const firstRows = 30;
const moreRows = 500;

/** A figure's text. Its error or interval, if it has one, is quieter and may take a line of its own. */
export function Figure({ text }: { text: string }) {
  const parts = text.split(/(± ?\S+|\([\d.]+–[\d.]+%\)|(?<= )sampled$)/);
  return <>{parts.map((part, at) => (at % 2 === 1 ? <span class="error">{part}</span> : part))}</>;
}

export function TextTableView({ table }: { table: TextTable }) {
  const [shown, setShown] = useState(firstRows);
  const hidden = table.rows.length - shown;
  const align = (at: number) => table.headings[at]?.align;
  // On a phone, a row's name goes above its figures, which then have the whole width.
  const stacks = table.headings.length > 3 && align(0) === "left";
  return (
    <div class="table">
      {table.title && <h3>{table.title}</h3>}
      <div class="scroll" tabIndex={0} role="group" aria-label={table.title || "Table"}>
        <table class={stacks ? "stacks" : undefined} style={{ "--figures": table.headings.length - 1 }}>
          {table.headings.some((heading) => heading.text) && (
            <thead>
              <tr>
                {table.headings.map(({ text, align }) =>
                  text ? (
                    <th scope="col" class={align}>
                      {text}
                    </th>
                  ) : (
                    <td />
                  ),
                )}
              </tr>
            </thead>
          )}
          <tbody>
            {table.rows.slice(0, shown).map((row, index) => (
              <tr>
                {row.map((cell, at) => (
                  <td class={align(at)}>
                    <Figure text={cell} />
                    {at === 0 && table.hints?.[index] && <small>{table.hints[index]}</small>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {hidden > 0 && (
        <Button
          label={hidden > moreRows ? `Show ${moreRows} of ${hidden} more rows` : `Show ${hidden} more rows`}
          onClick={() => setShown(shown + moreRows)}
        />
      )}
      {table.notes.map((note) => (
        <p class={/^warning: /i.test(note) ? "warning" : "muted small"}>{inPlainWords(note)}</p>
      ))}
    </div>
  );
}
