import { Unreachable } from "../api/transport";
import type { Job, Outcome } from "./module";

export interface ToWorker {
  compiled: WebAssembly.Module;
  job: Job;
}

/** A worker that is `spent` or has crashed gets no more jobs. */
export type FromWorker = { progress: number } | { outcome: Outcome; spent: boolean } | { crash: string };

/** A busy worker hears no message, so it can only be ended. A short job is cheaper to finish and ignore. */
const graceMs = 150;

/** Gives each job a worker at once, so that a short one never waits behind a long one. */
export class Pool {
  private readonly idle: Worker[] = [];

  constructor(
    private readonly spawn: () => Worker,
    private readonly engine: Promise<WebAssembly.Module>,
    private readonly mostIdle: number,
  ) {}

  async run(job: Job, signal?: AbortSignal, onProgress?: (share: number) => void): Promise<Outcome> {
    const compiled = await this.engine.catch((error: unknown) => {
      throw new Unreachable(
        `The engine did not load. It must come from a web server, to a recent browser. (${String(error)})`,
      );
    });
    signal?.throwIfAborted();
    // The one that was used last has the most games compiled.
    const worker = this.idle.pop() ?? this.spawn();

    return new Promise((resolve, reject) => {
      let grace: ReturnType<typeof setTimeout> | undefined;
      const release = (keep: boolean) => {
        clearTimeout(grace);
        signal?.removeEventListener("abort", callOff);
        worker.onmessage = worker.onerror = null;
        if (keep && this.idle.length < this.mostIdle) this.idle.push(worker);
        else worker.terminate();
      };
      const fail = (message: string) => {
        release(false);
        reject(new Unreachable(message));
      };
      const callOff = () => {
        grace = setTimeout(() => fail("The request was called off."), graceMs);
      };
      const crashed = (cause: string) =>
        fail(
          `The engine stopped, perhaps for want of memory. Ask for less, or use the command line. (${cause})`,
        );

      signal?.addEventListener("abort", callOff);
      worker.onerror = (event) => {
        event.preventDefault();
        crashed(event.message);
      };
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("crash" in data) {
          crashed(data.crash);
        } else if ("outcome" in data) {
          release(!data.spent);
          resolve(data.outcome);
        } else if (!signal?.aborted) {
          onProgress?.(data.progress);
        }
      };
      worker.postMessage({ compiled, job } satisfies ToWorker);
    });
  }
}
