// Asks the engine in Web Workers. apps/site/shared_rows.hpp says how a long table is spread over them.

import { Refused, type Sending, type Transport } from "../api/transport";
import type { Problem } from "../api/types";
import type { Job, Outcome, SlowRows } from "./module";
import type { Pool } from "./pool";

/** Rows that take less than this in all are not worth starting more workers for. */
const patienceMs = 100;
/** Rows differ in cost, so a worker that is done early should find more to do. */
const shardsForEachCore = 4;

function textOf(outcome: Outcome): string {
  if (!("status" in outcome)) throw new Error("The engine gave no reply.");
  if (outcome.status === 200) return outcome.body;
  throw new Refused((JSON.parse(outcome.body) as { problems: Problem[] }).problems);
}

export function workerTransport(pool: Pick<Pool, "run">, cores: number): Transport {
  async function workOutShards(job: Job, { rows, share }: SlowRows, { signal, onProgress }: Sending) {
    const count = Math.min(rows, shardsForEachCore * cores);
    const done = new Array<number>(count).fill(0);
    const figures: Uint8Array[] = [];
    const tell = (index: number, part: number) => {
      done[index] = part;
      onProgress?.((share * done.reduce((sum, each) => sum + each)) / count);
    };

    const all = new AbortController();
    const stop = () => all.abort();
    const waiting = done.keys();
    const takeShards = async () => {
      for (const index of waiting) {
        signal?.throwIfAborted();
        const shard = `${index + 1}/${count}`;
        const outcome = await pool.run({ ...job, shard }, all.signal, (part) => tell(index, part));
        if (!("figures" in outcome)) throw new Error(textOf(outcome));
        figures[index] = outcome.figures;
        tell(index, 1);
      }
    };
    signal?.addEventListener("abort", stop);
    try {
      await Promise.all(Array.from({ length: cores }, takeShards));
      return figures;
    } finally {
      // One shard's failure stops the others.
      stop();
      signal?.removeEventListener("abort", stop);
    }
  }

  return async ({ route, body }, sending) => {
    const job = { route, body: JSON.stringify(body) };
    const run = (more: Partial<Job>) => pool.run({ ...job, ...more }, sending.signal, sending.onProgress);
    const first = await run(cores > 1 ? { patienceMs } : {});
    return textOf("rows" in first ? await run({ figures: await workOutShards(job, first, sending) }) : first);
  };
}
