import { Refused, type Transport, Unreachable } from "./transport";
import type { Problem } from "./types";

const pollMs = 500;
const bodiless = ["rulesets", "report"];

const posting = (body: object) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

/** Asks `battlecalc serve`, at whatever path gave out the page. */
export const httpTransport: Transport = async ({ route, body }, { signal, onProgress }) => {
  const ticket = onProgress && String(Math.random());
  const poll = async () => {
    const response = await fetch("api/progress", { ...posting({ ticket }), signal });
    const { share } = (await response.json()) as { share?: number | null };
    if (share) onProgress?.(share);
  };
  // If a poll fails, the question itself says why.
  const polling = ticket ? setInterval(() => void poll().catch(Boolean), pollMs) : undefined;
  let problems: Problem[];
  try {
    const response = await fetch(`api/${route}`, {
      ...(!bodiless.includes(route) && posting({ ...body, ticket })),
      signal,
    });
    if (response.ok) return await response.text();
    ({ problems } = (await response.json()) as { problems: Problem[] });
  } catch {
    throw new Unreachable("The server does not answer. Is battlecalc serve still running?");
  } finally {
    clearInterval(polling);
  }
  throw new Refused(problems);
};
