// Holds `battlecalc serve` to right answers and flat memory under 50 clients on loopback, which mix good,
// bad and oversized requests. It starts its own server:  node bench/server_load.mjs build/battlecalc [ROUNDS]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";

const [program = "build/battlecalc", rounds = "8"] = process.argv.slice(2);
const clients = 50;
const requestsEach = 20;
const allowedGrowth = 1.15;

const server = spawn(program, ["serve", "--port", "0", "--allow-host", "localhost"], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
const url = /http:\S+/.exec((await once(server.stdout, "data"))[0])[0];
const megabytes = () => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024;

async function post(body, headers = {}) {
  const call = request(`${url}api/run`, { method: "POST", headers, signal: AbortSignal.timeout(30_000) });
  call.on("error", () => {}).end(body);
  const [response] = await once(call, "response");
  let text = "";
  for await (const chunk of response) text += chunk;
  return { status: response.statusCode, json: JSON.parse(text) };
}

/** Every blow deals 10, so the fight lasts 2 * `blows` - 1 turns, and no two clients expect the same. */
async function good(blows, method) {
  const { json } = await post(
    JSON.stringify({
      scenario: {
        ruleset: "theresmore",
        attacker: { attack: 10, defence: 0, health: 1e6 },
        defender: { attack: 1, defence: 0, health: 10 * blows },
        rules: { variance: 0 },
        simulation: { method, trials: 1000 },
      },
    }),
  );
  return json.metrics?.duration === 2 * blows - 1;
}

const oversized = Buffer.alloc(2 << 20, " ");
const refused = async (status, ...sent) => (await post(...sent)).status === status;
const kinds = [
  ["good", (client) => good(client + 1, "exact")],
  ["bad", () => refused(400, '{"scenario": {"ruleset": "theresmore", "attacker": {"atack": 1}}}')],
  ["good", (client) => good(client + 1, "simulate")],
  ["oversized", () => refused(413, oversized)],
  ["good", (client) => good(client + 51, "auto")],
  ["bad", () => refused(400, "{[")],
  ["oversized", () => refused(413, oversized, { "Transfer-Encoding": "chunked" })],
];

const counts = { good: 0, bad: 0, oversized: 0, wrong: 0 };
async function runClient(client) {
  for (let sent = 0; sent < requestsEach; ++sent) {
    const [kind, check] = kinds[(client + sent) % kinds.length];
    counts[(await check(client).catch(() => false)) ? kind : "wrong"] += 1;
  }
}

const memory = [];
for (let round = 1; round <= Number(rounds); ++round) {
  await Promise.all(Array.from({ length: clients }, (_, client) => runClient(client)));
  memory.push(megabytes());
  console.log(`round ${round}: ${memory.at(-1).toFixed(1)} MB`);
}

// The first rounds grow each thread's heap to its working size.
const half = Math.ceil(memory.length / 2);
const growth = Math.max(...memory.slice(half)) / Math.max(...memory.slice(0, half));
console.log(counts, `memory in the second half is ${growth.toFixed(2)} times that in the first`);
process.exit(counts.wrong === 0 && growth <= allowedGrowth ? 0 : 1);
