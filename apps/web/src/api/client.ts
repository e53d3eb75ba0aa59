import { useEffect, useState } from "preact/hooks";

import { Refused, type Sending, type Transport } from "./transport";
import type { Problem, Question } from "./types";

let transport: Transport;

export function connect(chosen: Transport): void {
  transport = chosen;
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof Refused) return error.problems;
  const message = error instanceof Error ? error.message : String(error);
  return [{ message, path: "", file: "", line: 0, column: 0 }];
}

/** The reply as text. It throws unless that is a good one, and `problemsOf` says why. */
export function askText(question: Question, sending: Sending = {}): Promise<string> {
  return transport(question, sending);
}

export async function ask<T>(question: Question, sending?: Sending): Promise<T> {
  return JSON.parse(await askText(question, sending)) as T;
}

export interface Answer<T> {
  /** The last good answer on this topic, which stays while a newer question is wrong or awaited. */
  data: T | undefined;
  problems: Problem[];
  busy: boolean;
}

const pauseMs = 30;

/** Asks whenever the question changes. An older question is called off, and its reply is never shown. */
export function useAnswer<T>(question: Question | undefined, topic: string): Answer<T> {
  const asked = question ? JSON.stringify(question) : "";
  const [last, setLast] = useState<{ asked: string; topic: string; data?: T; problems: Problem[] }>();

  useEffect(() => {
    if (!asked) return;
    const call = new AbortController();
    const settle = (problems: Problem[], data?: T) => {
      if (call.signal.aborted) return;
      setLast((old) => ({
        asked,
        topic,
        problems,
        data: data ?? (old?.topic === topic ? old.data : undefined),
      }));
    };
    const timer = setTimeout(() => {
      ask<T>(JSON.parse(asked) as Question, { signal: call.signal }).then(
        (data) => settle([], data),
        (error: unknown) => settle(problemsOf(error)),
      );
    }, pauseMs);
    return () => {
      clearTimeout(timer);
      call.abort();
    };
  }, [asked, topic]);

  const current = last?.topic === topic ? last : undefined;
  return { data: current?.data, problems: current?.problems ?? [], busy: last?.asked !== asked };
}
