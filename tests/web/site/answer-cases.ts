// Answers tests/cases/cases_test.cpp from the site's module, with one line of JSON for each that it sends.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { type Glue, instantiate } from "../../../apps/web/src/site/module";

const [glue = "", wasm = ""] = process.argv.slice(2);
const compiled = await WebAssembly.compile(readFileSync(wasm));
const { module } = await instantiate(createRequire(import.meta.url)(glue) as Glue, compiled);
const engine = new module.Engine(true);

for await (const line of createInterface({ input: process.stdin })) {
  const { folder, route, body } = JSON.parse(line) as { folder: string; route: string; body: object };
  for (const file of readdirSync(folder, { withFileTypes: true })) {
    if (file.isFile()) module.FS.writeFile(file.name, readFileSync(join(folder, file.name)));
  }
  console.log(JSON.stringify(engine.answer({ route, body: JSON.stringify(body) }, () => undefined)));
}
