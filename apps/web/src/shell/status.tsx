import type { Problem } from "../api/types";
import type { Answer } from "../api/use-answer";
import { Button } from "../ui/button";

interface GlanceProps {
  headline: string | undefined;
  problem: Problem | undefined;
  /** An older answer is still on show. */
  stale: boolean;
  busy: boolean;
}

/** On a phone the answer is out of sight while the user types, so this keeps its first line in view. */
export function Glance({ headline, problem, stale, busy }: GlanceProps) {
  if (!headline && !problem) return null;
  return (
    <button
      type="button"
      class={problem ? "glance failed" : "glance"}
      aria-busy={busy}
      onClick={() => document.querySelector(".outputs")?.scrollIntoView()}
    >
      <span>
        {problem ? `${stale ? "The answer is out of date" : "No answer"}: ${problem.message}` : headline}
      </span>
    </button>
  );
}

/** The style sheet holds it back for a moment, so that a quick answer never shows it. */
export function Progress({ answer: { rough, progress, cancel } }: { answer: Answer<unknown> }) {
  return (
    <div class="progress">
      <span>{rough ? "A first estimate. Refining it…" : "Working it out…"}</span>
      <progress aria-label="Progress" {...(progress !== undefined && { value: progress })} />
      <Button label="Stop" onClick={cancel} />
    </div>
  );
}
