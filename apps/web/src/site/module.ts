// The interface of the WebAssembly module that apps/site/module.cpp makes.

/** A request to the API. With none of the last three keys, it is answered whole. */
export interface Job {
  route: string;
  body: string;
  /** Gives up on the rows of a sweep or matrix that take longer than this. */
  patienceMs?: number;
  /** Works out only this `K/N` of those rows. */
  shard?: string;
  /** What all the shards gave, in order, to be used as those rows. */
  figures?: Uint8Array[];
}

export interface Reply {
  status: number;
  body: string;
}

/** The rows that a job gave up on, and their share of its whole work. */
export interface SlowRows {
  rows: number;
  share: number;
}

export type Outcome = Reply | SlowRows | { figures: Uint8Array };

export interface Engine {
  answer(job: Job, onProgress: (share: number) => void): Outcome;
}

export interface Module {
  /** `asCommandLine` lifts the limits of a request, and lets it name files that were written to `FS`. */
  Engine: new (asCommandLine: boolean) => Engine;
  FS: { writeFile(path: string, bytes: Uint8Array | string): void };
}

/** The default export of the script that Emscripten writes beside the module. */
export type Glue = (hooks: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}) => Promise<Module>;

export function instantiate(
  glue: Glue,
  compiled: WebAssembly.Module,
): Promise<{ module: Module; memory: WebAssembly.Memory }> {
  return new Promise((resolve, reject) => {
    let memory: WebAssembly.Memory;
    glue({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports).then((instance) => {
          memory =
            Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory) ?? memory;
          receive(instance);
        }, reject);
      },
    }).then((module) => resolve({ module, memory }), reject);
  });
}
