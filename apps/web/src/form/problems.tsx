import { createContext } from "preact";
import { useContext, useId, useRef } from "preact/hooks";

import type { Problem } from "../api/types";
import { Button } from "../ui/button";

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

/** Whether a path has had a mistake. Its field then stays, even while it is mended, whatever would hide it. */
export function useEverWrong(): (path: string) => boolean {
  const paths = useRef(new Set<string>()).current;
  for (const { path } of useContext(Problems)) paths.add(path);
  return (path) => paths.has(path);
}

export function Mistake({ path }: { path: string }) {
  return <>{useMistake(path).note}</>;
}

interface ListProps {
  problems: Problem[];
  /** An older answer is still on show. */
  stale?: boolean;
  /** Only an estimate is on show. */
  rough?: boolean;
  retry?: () => void;
}

/** Where in a file the mistake is, if it is in one that the user can see. */
function whereOf({ file, line }: Problem): string {
  if (file === "request" || line === 0) return "";
  return file === "ruleset" ? `Line ${line}: ` : `${file}, line ${line}: `;
}

export function ProblemList({ problems, stale, rough, retry }: ListProps) {
  if (problems.length === 0) return null;
  return (
    <div class="problems" role="alert">
      {problems.map((problem) => (
        <p>
          <b>{whereOf(problem)}</b>
          {problem.message}
        </p>
      ))}
      {stale && <p class="muted small">The answer below is out of date.</p>}
      {rough && !stale && <p class="muted small">The answer below is only a first estimate.</p>}
      {retry && <Button label="Try again" icon="reset" onClick={retry} />}
    </div>
  );
}
