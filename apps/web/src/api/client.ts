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
