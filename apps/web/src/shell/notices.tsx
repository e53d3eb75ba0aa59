import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { problemsOf } from "../api/client";
import { withoutCommands } from "../results/words";
import { Button } from "../ui/button";

export interface Notices {
  /** Says that something was done, and fades. */
  tell: (text: string) => void;
  /** Says what a user should not miss, and stays until their next action. */
  warn: (lines: string[]) => void;
  /** The same, for why something failed. `about` is the file at fault. */
  complain: (error: unknown, about?: string) => void;
  /** Gives the place of the option that is chosen. If the user declines, it never does. */
  choose: (question: string, options: string[]) => Promise<number>;
  clear: () => void;
}

const fadeMs = 4000;

interface Choosing {
  question: string;
  options: string[];
  answer: (option: number) => void;
}

function ChoiceDialog({ question, options, answer, onClose }: Choosing & { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const finish = (option?: number) => {
    dialog.current?.close();
    onClose();
    if (option !== undefined) answer(option);
  };
  return (
    <dialog class="card choosing" aria-label={question} ref={dialog} onCancel={onClose}>
      <h2>{question}</h2>
      {options.map((option, at) => (
        <Button label={option} onClick={() => finish(at)} />
      ))}
      <Button label="Cancel" icon="remove" onClick={() => finish()} />
    </dialog>
  );
}

export function useNotices() {
  const [choosing, setChoosing] = useState<Choosing>();
  const [notice, setNotice] = useState<{ text: string; kind: "done" | "noted" | "failed" }>();
  useEffect(() => {
    if (notice?.kind !== "done") return;
    const timer = setTimeout(() => setNotice(undefined), fadeMs);
    return () => clearTimeout(timer);
  }, [notice]);

  const notices = useMemo(
    (): Notices => ({
      tell: (text) => setNotice({ text, kind: "done" }),
      warn: (lines) =>
        setNotice(
          lines.length > 0 ? { text: lines.map(withoutCommands).join("\n"), kind: "noted" } : undefined,
        ),
      complain: (error, about) => {
        const lines = problemsOf(error).map(({ message, file, line }) => {
          const where = file.includes(".") ? file : about;
          return where
            ? `${where}${line > 0 && file !== "request" ? `, line ${line}` : ""}: ${message}`
            : message;
        });
        setNotice({ text: lines.join("\n"), kind: "failed" });
      },
      choose: (question, options) => new Promise((answer) => setChoosing({ question, options, answer })),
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
      {choosing && (
        <ChoiceDialog key={choosing.question} {...choosing} onClose={() => setChoosing(undefined)} />
      )}
    </div>
  );
  return [notices, shown] as const;
}
