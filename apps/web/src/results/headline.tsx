import { numberIn } from "../state/numbers";

/** An answer's sentence, with its figures picked out. The largest is `figure`, or else its first chance. */
export function Headline({ text, figure }: { text: string; figure?: number | null }) {
  const parts = text.split(/((?<![\p{L}\p{N}])[<>-]?\d+(?:[.,]\d+)*%?(?![\p{L}\p{N}]))/u);
  const leads = (part: string) => (figure === undefined ? part.endsWith("%") : numberIn(part) === figure);
  const found = parts.findIndex((part, at) => at % 2 === 1 && leads(part));
  const lead = found < 0 && figure === undefined ? 1 : found;
  return (
    <h2 class="headline" aria-live="polite">
      {parts.map((part, at) =>
        at % 2 === 1 ? <strong class={at === lead ? "lead" : undefined}>{part}</strong> : part,
      )}
    </h2>
  );
}

/** A table's answer, above it. */
export function Verdict({ text }: { text: string | undefined }) {
  return text ? (
    <section class="card answer" aria-label="Answer">
      <Headline text={text} figure={null} />
    </section>
  ) : null;
}
