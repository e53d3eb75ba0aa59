import { useEffect, useState } from "preact/hooks";

import { problemsOf } from "../api/client";
import { Button } from "../ui/button";

export interface Notices {
  /** Says that something was done, and fades. */
  tell: (text: string) => void;
  /** Says why something failed, and stays. `about` is the file at fault. */
  complain: (error: unknown, about?: string) => void;
}

const fadeMs = 2500;

export function useNotices() {
  const [notice, setNotice] = useState<{ text: string; lasting: boolean }>();
  useEffect(() => {
    if (notice?.lasting !== false) return;
    const timer = setTimeout(() => setNotice(undefined), fadeMs);
    return () => clearTimeout(timer);
  }, [notice]);

  const notices: Notices = {
    tell: (text) => setNotice({ text, lasting: false }),
    complain: (error, about) => {
      const lines = problemsOf(error).map(({ message, line }) =>
        about ? `${about}${line > 0 ? `, line ${line}` : ""}: ${message}` : message,
      );
      setNotice({ text: lines.join("\n"), lasting: true });
    },
  };
  const shown = (
    <div role="status">
      {notice && (
        <div class={notice.lasting ? "notice failed" : "notice"}>
          <p>{notice.text}</p>
          {notice.lasting && (
            <Button label="Dismiss" icon="remove" bare onClick={() => setNotice(undefined)} />
          )}
        </div>
      )}
    </div>
  );
  return [notices, shown] as const;
}
