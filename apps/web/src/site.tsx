// The same page as a static site, whose requests go to the engine as WebAssembly. See docs/site.md.

import { Unreachable } from "./api/transport";
import type { Catalogue } from "./api/types";
import { workerTransport } from "./site/transport";
import { Pool } from "./site/pool";
import { start } from "./start";

// bundle.js fills these in.
declare const ENGINE_FILE: string;
declare const REPORT_FILE: string;
declare const WORKER_SCRIPT: string;
declare const CATALOGUE: Catalogue;

async function compileEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(ENGINE_FILE);
  // Compiling as it streams would need the host to know the media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

async function reportFrame(): Promise<string> {
  const response = await fetch(REPORT_FILE).catch(() => undefined);
  if (!response?.ok) throw new Unreachable("The report's frame did not load. Try again when you are online.");
  return response.text();
}

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
const engine = compileEngine();
const cores = Math.min(navigator.hardwareConcurrency, 8);
const askEngine = workerTransport(new Pool(() => new Worker(script), engine, cores + 1), cores);
start(
  (question, sending) => (question.route === "report" ? reportFrame() : askEngine(question, sending)),
  CATALOGUE,
);

// Browsers allow this only over HTTPS or from this machine. Elsewhere the site works, though not offline.
engine.then(() => navigator.serviceWorker.register("offline.js")).catch(() => undefined);
