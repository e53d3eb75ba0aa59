// A Web Worker, which holds one copy of the engine and does one job at a time.

import glue from "engine-glue";

import { type Engine, instantiate } from "./module";
import type { FromWorker, ToWorker } from "./pool";

const progressEveryMs = 50;
/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const mostBytesKept = 256 << 20;

const tell = (message: FromWorker) => postMessage(message);

async function startEngine(compiled: WebAssembly.Module) {
  const { module, memory } = await instantiate(glue, compiled);
  return { engine: new module.Engine(false), memory };
}

let started: Promise<{ engine: Engine; memory: WebAssembly.Memory }> | undefined;

async function work({ compiled, job }: ToWorker): Promise<void> {
  const { engine, memory } = await (started ??= startEngine(compiled));
  let toldAt = performance.now();
  const outcome = engine.answer(job, (progress) => {
    if (performance.now() - toldAt < progressEveryMs) return;
    toldAt = performance.now();
    tell({ progress });
  });
  tell({ outcome, spent: memory.buffer.byteLength > mostBytesKept });
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  work(data).catch((error: unknown) => tell({ crash: String(error) }));
};
