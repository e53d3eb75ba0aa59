import { createContext } from "preact";
import { useContext, useId } from "preact/hooks";

import type { Problem } from "../api/types";

export const Problems = createContext<Problem[]>([]);

/** The mistakes at this path: a note to show, and the attributes that tie a control to it. */
export function useMistake(path: string) {
  const id = useId();
  const messages = useContext(Problems)
    .filter((problem) => problem.path === path)
    .map((problem) => problem.message);
  const wrong = messages.length > 0;
  return {
    marks: { "aria-invalid": wrong, "aria-describedby": wrong ? id : undefined },
    note: wrong && (
      <p class="mistake" id={id}>
        {messages.join("\n")}
      </p>
    ),
  };
}

export function Mistake({ path }: { path: string }) {
  return <>{useMistake(path).note}</>;
}

export function ProblemList({ problems, stale }: { problems: Problem[]; stale: boolean }) {
  if (problems.length === 0) return null;
  return (
    <div class="problems" role="alert">
      {problems.map(({ message, file, line }) => (
        <p>
          {file !== "request" && line > 0 && <b>Line {line}: </b>}
          {message}
        </p>
      ))}
      {stale && <p class="muted small">The results below are from before this.</p>}
    </div>
  );
}
