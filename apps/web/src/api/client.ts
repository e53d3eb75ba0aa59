import { withoutCommands } from "../results/words";
import { Refused, type Sending, type Transport } from "./transport";
import type { Problem, Question } from "./types";

let transport: Transport;

export function connect(chosen: Transport): void {
  transport = chosen;
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof Refused)
    return error.problems.map((problem) => ({ ...problem, message: withoutCommands(problem.message) }));
  const message = error instanceof Error ? error.message : String(error);
  return [{ message, path: "", file: "", line: 0, column: 0 }];
}

/** It throws unless the reply is a good one, and `problemsOf` says why. */
export async function ask<T>(question: Question, sending: Sending = {}): Promise<T> {
  return JSON.parse(await transport(question, sending)) as T;
}
