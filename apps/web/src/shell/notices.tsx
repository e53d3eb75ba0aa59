import { useEffect, useMemo, useState } from "preact/hooks";

import { problemsOf } from "../api/client";
import { Button } from "../ui/button";

export interface Notices {
  /** Says that something was done, and fades. */
  tell: (text: string) => void;
  /** Says what a user should not miss, and stays until their next action. */
  warn: (lines: string[]) => void;
  /** The same, for why something failed. `about` is the file at fault. */
  complain: (error: unknown, about?: string) => void;
  clear: () => void;
}

const fadeMs = 4000;

export function useNotices() {
  const [notice, setNotice] = useState<{ text: string; kind: "done" | "noted" | "failed" }>();
  useEffect(() => {
    if (notice?.kind !== "done") return;
    const timer = setTimeout(() => setNotice(undefined), fadeMs);
    return () => clearTimeout(timer);
  }, [notice]);

  const notices = useMemo(
    (): Notices => ({
      tell: (text) => setNotice({ text, kind: "done" }),
      warn: (lines) => setNotice(lines.length > 0 ? { text: lines.join("\n"), kind: "noted" } : undefined),
      complain: (error, about) => {
        const lines = problemsOf(error).map(({ message, line }) =>
          about ? `${about}${line > 0 ? `, line ${line}` : ""}: ${message}` : message,
        );
        setNotice({ text: lines.join("\n"), kind: "failed" });
      },
      clear: () => setNotice(undefined),
    }),
    [],
  );
  const shown = (
    <div role="status">
      {notice && (
        <div class={`notice ${notice.kind}`}>
          <p>{notice.text}</p>
          {notice.kind !== "done" && <Button label="Dismiss" icon="remove" bare onClick={notices.clear} />}
        </div>
      )}
    </div>
  );
  return [notices, shown] as const;
}
