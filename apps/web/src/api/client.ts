import { useEffect, useState } from "preact/hooks";

import type { Problem, Question } from "./types";

class Refused extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map((problem) => problem.message).join("\n"));
  }
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof Refused) return error.problems;
  const message = error instanceof Error ? error.message : String(error);
  return [{ message, path: "", file: "", line: 0, column: 0 }];
}

/** Throws unless the answer is a good one. `problemsOf` says why. */
export async function send(route: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(`api/${route}`, init).catch(() => {
    throw new Error("The server does not answer. Is battlecalc serve still running?");
  });
  if (response.ok) return response;
  throw new Refused(((await response.json()) as { problems: Problem[] }).problems);
}

export function ask({ route, body }: Question, signal?: AbortSignal): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  return send(route, { method: "POST", headers, body: JSON.stringify(body), signal });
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
      ask(JSON.parse(asked) as Question, call.signal)
        .then((response) => response.json() as Promise<T>)
        .then(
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
