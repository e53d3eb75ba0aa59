// Measures the static site against its targets, after scripts/site and tests/web/site/run.sh have run:
//   node bench/site_targets.mjs [build/battlecalc]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

const [program = "build/battlecalc"] = process.argv.slice(2);
const site = "build/site";
const rounds = 5;
const require = createRequire(resolve("apps/web/package.json"));
const engineFile = readdirSync(site).find((file) => file.endsWith(".wasm"));

function report(what, measured, most, unit) {
  console.log(
    `| ${what} | ≤ ${most}${unit} | ${measured.toFixed(2)}${unit} | ${measured <= most ? "met" : "missed"} |`,
  );
}

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const megabytesOf = (files) =>
  [...files].reduce((sum, file) => sum + gzipSync(readFileSync(`${site}/${file}`)).length, 0) / 1e6;

/** Each visit is a new browser's, and takes the first game that is offered. */
async function measureFirstAnswer() {
  const words = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", site, "0"];
  const server = spawn("python3", words, { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const url = /http:[^ )]+/.exec(await once(server.stdout, "data"))[0];
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  const times = [];
  const fetched = new Set();
  for (let round = 0; round < rounds; ++round) {
    const browser = await require("playwright-core").chromium.launch({
      executablePath,
      args: ["--disable-gpu"],
    });
    const page = await browser.newPage();
    page.on("request", (request) => {
      if (request.url().startsWith(url)) fetched.add(request.url().slice(url.length) || "index.html");
    });
    await page.goto(url, { waitUntil: "commit" });
    await page.locator(".games button").first().dispatchEvent("click");
    const answered = () => document.querySelector(".results[aria-busy=false] .headline") && performance.now();
    times.push((await (await page.waitForFunction(answered)).jsonValue()) / 1000);
    await browser.close();
  }
  server.kill();
  report("all that the first answer needs, gzipped", megabytesOf(fetched), 2, " MB");
  console.log(`| the whole site, gzipped | | ${megabytesOf(readdirSync(site)).toFixed(2)} MB | |`);
  report("from opening to the first answer, cold", Math.min(...times), 2, " s");
}

async function measureSpeed() {
  const compiled = await WebAssembly.compile(readFileSync(`${site}/${engineFile}`));
  const { Engine } = await require(resolve("build-wasm/engine.js"))({
    instantiateWasm: (imports, receive) => void WebAssembly.instantiate(compiled, imports).then(receive),
  });
  const engine = new Engine(false);

  for (const [name, trials] of Object.entries({ T: 10_000_000, C: 2_000_000, party: 100_000 })) {
    const file = `bench/fights/${name}.yaml`;
    const inModule = (trials) => {
      const body = JSON.stringify({ scenario: readFileSync(file, "utf8"), method: "simulate", trials });
      const reply = engine.answer({ route: "run", body }, () => {});
      if (reply.status !== 200) throw new Error(reply.body);
    };
    const natively = (trials) =>
      execFileSync(program, [
        "run",
        file,
        "--method=simulate",
        `--trials=${trials}`,
        "--threads=1",
        "--format=json",
      ]);
    const runs = [inModule, natively].flatMap((run) => [() => run(trials), () => run(100)]);
    const best = runs.map(() => Infinity);
    for (let round = 0; round < rounds; ++round) {
      for (const [index, run] of runs.entries()) best[index] = Math.min(best[index], await secondsOf(run));
    }
    // Taking away a short run leaves out the start of the native process.
    report(`sampling ${name}, against the native build`, (best[0] - best[1]) / (best[2] - best[3]), 3, "×");
  }
}

console.log("| what | target | measured | |\n|---|---|---|---|");
await measureFirstAnswer();
await measureSpeed();
