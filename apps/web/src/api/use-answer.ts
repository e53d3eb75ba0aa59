import { useEffect, useRef, useState } from "preact/hooks";

import { ask, problemsOf } from "./client";
import { Refused } from "./transport";
import type { Problem, Question } from "./types";

export interface Answer<T> {
  /** The last good answer on this topic, which stays while a newer question is wrong or awaited. */
  data: T | undefined;
  /** The question that `data` answers. */
  answered: Question | undefined;
  problems: Problem[];
  /** The present question has no full answer yet. */
  busy: boolean;
  /** `data` is the first estimate of the present question. */
  rough: boolean;
  /** `data` is the full answer to the present question. */
  fresh: boolean;
  /** The share that is done, if the transport knows it. */
  progress: number | undefined;
  /** Set when the question itself is not at fault. */
  retry: (() => void) | undefined;
  cancel: () => void;
}

interface Known<T> {
  asked: string;
  topic: string;
  good?: { data: T; question: Question; estimates?: string };
  problems: Problem[];
  state: "rough" | "settled" | "interrupted";
}

/** Keystrokes that come faster than this ask only once. */
const pauseMs = 30;
/** An answer that takes longer than this is preceded by an estimate. */
const patienceMs = 200;

/**
 * Asks whenever the question changes. An older question is called off, and its reply is never shown.
 * `estimate` is a quicker question whose answer has the same shape.
 */
export function useAnswer<T>(question: Question | undefined, topic: string, estimate?: Question): Answer<T> {
  const [tries, setTries] = useState(0);
  const asked = question ? JSON.stringify([question, topic, tries]) : "";
  const [last, setLast] = useState<Known<T>>();
  const [progress, setProgress] = useState<{ asked: string; share: number }>();
  const cancel = useRef<() => void>();

  useEffect(() => {
    if (!question) return;
    const call = new AbortController();
    const { signal } = call;
    const learn = (state: Known<T>["state"], problems: Problem[], data?: T) => {
      if (signal.aborted) return;
      setLast((old) => ({
        ...{ asked, topic, state, problems },
        good: data
          ? { data, question, estimates: state === "rough" ? asked : undefined }
          : old?.topic === topic
            ? old.good
            : undefined,
      }));
      if (state !== "rough") call.abort();
    };
    const askInFull = () => {
      ask<T>(question, { signal, onProgress: (share) => setProgress({ asked, share }) }).then(
        (data) => learn("settled", [], data),
        (error: unknown) => learn(error instanceof Refused ? "settled" : "interrupted", problemsOf(error)),
      );
    };
    const askRoughly = () => {
      if (!estimate || signal.aborted) return;
      // If it fails, the full question says why.
      ask<T>(estimate, { signal }).then((data) => learn("rough", [], data), Boolean);
    };
    const timers = [setTimeout(askInFull, pauseMs), setTimeout(askRoughly, pauseMs + patienceMs)];
    cancel.current = () => learn("interrupted", problemsOf("Stopped before the full answer was ready."));
    return () => {
      timers.forEach(clearTimeout);
      call.abort();
    };
  }, [asked]);

  const known = question && last?.topic === topic ? last : undefined;
  const state = known?.asked === asked ? known.state : undefined;
  return {
    data: known?.good?.data,
    answered: known?.good?.question,
    problems: known?.problems ?? [],
    busy: question !== undefined && (state === undefined || state === "rough"),
    rough: known?.good?.estimates === asked,
    fresh: state === "settled" && known?.problems.length === 0,
    progress: progress?.asked === asked ? progress.share : undefined,
    retry: state === "interrupted" ? () => setTries(tries + 1) : undefined,
    cancel: () => cancel.current?.(),
  };
}
