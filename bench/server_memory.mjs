// Holds `battlecalc serve` to the memory that docs/api.md states, under the hungriest requests that we know of, while
// other clients hold unfinished bodies. It starts its own server:  node bench/server_memory.mjs build/battlecalc
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";

const [program = "build/battlecalc", clients = "16"] = process.argv.slice(2);
const allowedMegabytes = 3072;

const server = spawn(program, ["serve", "--port", "0", "--allow-host", "localhost"], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
const url = new URL(/http:\S+/.exec((await once(server.stdout, "data"))[0])[0]);
const peak = () => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024;

const side = { attack: 2, defence: 1, health: 10 };
const duel = { ruleset: "theresmore", attacker: side, defender: side, rules: { variance: 0 } };
const wounded = { stats: { health: "whole" }, damage: "d6 + count(self.health < target.health)" };
const requests = {
  "the most states": [
    "run",
    { scenario: { ruleset: wounded, attacker: { health: 3000 }, defender: { health: 3000 } }, method: "exact" },
  ],
  "the most values": ["run", { scenario: { ...duel, name: Array(490_000).fill(1) } }],
  "the most rows": ["sweep", { scenario: duel, vary: ["attacker.attack=1..20000"], metrics: ["all"] }],
};

for (const [name, [route, body]] of Object.entries(requests)) {
  const unfinished = Array.from({ length: 200 }, () => connect(url.port, url.hostname).on("error", () => {}));
  for (const socket of unfinished)
    socket.write(`POST /api/run HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n${" ".repeat(999_999)}`);
  await setTimeout(1000);
  const post = async () => {
    const reply = await fetch(`${url}api/${route}`, { method: "POST", body: JSON.stringify(body) });
    await reply.arrayBuffer();
    return reply.status;
  };
  const statuses = await Promise.all(Array.from({ length: Number(clients) }, post));
  for (const socket of unfinished) socket.destroy();
  console.log(`${name}: status ${[...new Set(statuses)]}, and ${peak().toFixed(0)} MB at most so far`);
}
process.exit(peak() <= allowedMegabytes ? 0 : 1);
