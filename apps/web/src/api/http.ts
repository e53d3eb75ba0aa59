import { Refused, type Transport, Unreachable } from "./transport";
import type { Problem } from "./types";

/** Asks `battlecalc serve`, at whatever path gave out the page. */
export const httpTransport: Transport = async ({ route, body }, { signal }) => {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let problems: Problem[];
  try {
    const response = await fetch(`api/${route}`, { ...(route !== "rulesets" && post), signal });
    if (response.ok) return await response.text();
    ({ problems } = (await response.json()) as { problems: Problem[] });
  } catch {
    throw new Unreachable("The server does not answer. Is battlecalc serve still running?");
  }
  throw new Refused(problems);
};
