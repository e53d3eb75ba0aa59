// What only the static site does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import type { State } from "../../../apps/web/src/state/state";
import { fragmentOf } from "../../../apps/web/src/state/link";
import {
  address,
  answers,
  copied,
  downloaded,
  draft,
  fill,
  knightAgainstOrc,
  openFile,
  openGame,
  pageTest,
  press,
  serve,
  shows,
  withRoster,
  write,
} from "../harness";
import { hostSite } from "./host";

interface Watched {
  /** The shard of each job that named one. */
  shards: string[];
  /** The workers that have a job in hand. */
  busy: Set<Worker>;
}

/** Gives the page this many cores, and watches its workers. */
async function watchWorkers(page: Page, cores: number) {
  await page.addInitScript((value) => {
    const watched: Watched = { shards: [], busy: new Set() };
    Object.assign(window, { watched });
    Object.defineProperty(navigator, "hardwareConcurrency", { value });
    window.Worker = class extends Worker {
      override postMessage(message: { job: { shard?: string } }) {
        if (message.job.shard) watched.shards.push(message.job.shard);
        watched.busy.add(this);
        this.addEventListener("message", ({ data }: MessageEvent<object>) => {
          if (!("progress" in data)) watched.busy.delete(this);
        });
        super.postMessage(message);
      }
      override terminate() {
        watched.busy.delete(this);
        super.terminate();
      }
    };
  }, cores);
}
declare const watched: Watched;

function sampled(view: State["view"], trials: string, work: State["work"]): State {
  const attacker = [{ name: "Knight", attack: "60", defence: "40", health: "120" }];
  const defender = [{ name: "Orc", attack: "70", defence: "35", health: "100" }];
  const fight = {
    ...draft(attacker, defender, { variance: "15%" }),
    simulation: { method: "simulate", trials },
  };
  return { view, ruleset: "theresmore", work: { fight, ...work } };
}

/** The table that a button downloads with three cores, in twelve shards, and with one core, in none. */
async function tableEachWay(page: Page, state: State, button: string): Promise<[string, string]> {
  const tableWith = async (cores: number, shards: number) => {
    const tab = await page.context().newPage();
    await watchWorkers(tab, cores);
    await tab.goto(`${address}#${fragmentOf(state)}`);
    await answers(tab, /./);
    const table = await downloaded(tab, button);
    assert.equal(await tab.evaluate(() => new Set(watched.shards).size), shards);
    return table;
  };
  return [await tableWith(3, 12), await tableWith(1, 0)];
}

export function siteTests() {
  pageTest("all that the first answer needs is 2 MB or less, gzipped", async (page) => {
    const files = new Set<string>();
    page.on("request", (request) => {
      if (request.url().startsWith(address)) files.add(request.url().slice(address.length) || "index.html");
    });
    await page.goto(address);
    await page.getByRole("button", { name: /^Pokémon/ }).click();
    await answers(page, /\d% of the time/, ".headline");
    const sizes = [...files].map((file) => gzipSync(readFileSync(join(process.env.SITE ?? "", file))).length);
    assert.ok(sizes.reduce((sum, size) => sum + size) <= 2e6, `${[...files].join()}: ${sizes.join(" + ")}`);
  });

  pageTest("it asks for nothing but its own files, and then works offline", async (page) => {
    const host = await hostSite();
    const asked = new Set<string>();
    page.context().on("request", (request) => asked.add(`${request.method()} ${request.url()}`));
    try {
      await page.goto(host.url);
      await page.getByRole("button", { name: /^Risk/ }).click();
      await answers(page, /\d% of the time/, ".headline");
      await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    } finally {
      await host.end();
    }
    const own = new RegExp(
      `^GET (blob:.*|${host.url}(|index.html|offline.js|engine-\\w+.wasm|part-\\w+.js|report-\\w+.json))$`,
    );
    assert.deepEqual(
      [...asked].filter((request) => !own.test(request)),
      [],
    );

    const session = await page.context().newCDPSession(page);
    await session.send("Network.clearBrowserCache");
    const later = await page.context().newPage();
    // The attacker's one die must beat the defender's: 15 times in 36.
    const fight = draft([{ armies: "1" }], [{ armies: "1" }]);
    await later.goto(
      `${host.url}?from=a-friend#${fragmentOf({ view: "fight", ruleset: "risk", work: { fight } })}`,
    );
    await answers(later, "41.67%");
    // The first tab has not fetched these parts, and the host is gone.
    assert.match(await downloaded(page, "Report"), /^<!doctype html>/);
    await press(page, "Ruleset");
    await shows(page, ".cm-content", "name: risk");
  });

  pageTest("a roster is read in the encoding that it declares, or by its mark", async (page) => {
    const xml = (encoding: string, name: Buffer) =>
      Buffer.concat([
        Buffer.from(`<?xml version="1.0" encoding="${encoding}"?><units><unit armies="2" name="`),
        name,
        Buffer.from('"/></units>'),
      ]);
    await openGame(page, "risk");
    for (const [file, bytes, name] of [
      ["cyrillic.xml", xml("windows-1251", Buffer.from([0xce, 0xf0, 0xea])), "Орк"],
      ["japanese.xml", xml("Shift_JIS", Buffer.from([0x8e, 0x98])), "侍"],
      ["wide.csv", Buffer.from("\ufeffname,armies\nÉpée,2\n", "utf16le").swap16(), "Épée"],
    ] as const) {
      await openFile(page, "Open", write(file, bytes));
      assert.ok(
        (
          await page.getByRole("region", { name: file }).getByLabel("Roster", { exact: true }).inputValue()
        ).includes(name),
      );
    }
  });

  pageTest("it lists the games before the engine has arrived", async (page) => {
    const asked = page.waitForRequest("**/*.wasm");
    let release: (() => Promise<void>) | undefined;
    await page.route("**/*.wasm", (route) => void (release = () => route.continue()));
    await page.goto(address, { waitUntil: "domcontentloaded" });
    await page.getByRole("button", { name: /^Risk/ }).click();
    await shows(page, ".results", "Working it out");
    await asked;
    await release?.();
    await answers(page, /\d% of the time/, ".headline");
  });

  pageTest("a link made here opens under serve, and the other way round", async (page) => {
    const follow = async (url: string) => {
      const { hash } = new URL(await copied(page, "Copy Link", "Link copied"));
      await page.goto("about:blank");
      await page.goto(url + hash);
    };
    await knightAgainstOrc(page);
    await fill(page, { "attacker.name": "Рыцарь 🛡" });
    await answers(page, "Рыцарь 🛡 wins");
    await follow((await serve()).url);
    await answers(page, "Рыцарь 🛡 wins 100% of the time, in 8 turns");
    await fill(page, { "attacker.name": "Paladin" });
    await answers(page, "Paladin wins");
    await follow(address);
    await answers(page, "Paladin wins 100% of the time, in 8 turns");
  });

  pageTest("a sweep spread over workers is the table that one worker gives", async (page) => {
    const axes = [{ path: "attacker.attack", value: "50..74" }];
    const [spread, whole] = await tableEachWay(page, sampled("sweep", "2000000", { axes }), "CSV");
    assert.equal(spread.trim().split("\n").length, 26);
    assert.equal(spread, whole);
  });

  pageTest("and so is the ranking of a matrix", async (page) => {
    const units = [55, 60, 65, 70, 75].map((attack) => `Unit ${attack},${attack},35,${170 - attack}\n`);
    const state = sampled("matrix", "2000000", {});
    const roster = withRoster(`name,attack,defence,health\n${units.join("")}`, state.work);
    const [spread, whole] = await tableEachWay(page, { ...state, ...roster }, "Ranking CSV");
    assert.equal(spread.trim().split("\n").length, 6);
    assert.equal(spread, whole);
  });

  pageTest("a long sweep shows its progress and can be stopped, and the page still answers", async (page) => {
    await watchWorkers(page, 3);
    const axes = [
      { path: "attacker.attack", value: "50..149" },
      { path: "defender.attack", value: "50..149" },
    ];
    await page.goto(`${address}#${fragmentOf(sampled("sweep", "10000000", { axes }))}`);
    await page.waitForFunction(() => (document.querySelector("progress")?.value ?? 0) > 0);
    await press(page, "Stop");
    await shows(page, ".outputs", "Stopped before the full answer");
    await page.waitForFunction(() => watched.busy.size === 0);
    await knightAgainstOrc(page);
    await answers(page, "Knight wins 100% of the time, in 8 turns");
  });

  pageTest("a fight that runs out of memory says so, and the next one works", async (page) => {
    // The workers' script gains a first line, by which the browser refuses them any more memory.
    await page.addInitScript(() => {
      const refusal = "WebAssembly.Memory.prototype.grow = () => { throw new RangeError() };";
      window.Blob = class extends Blob {
        constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
          super(options?.type === "text/javascript" ? [refusal, ...parts] : parts, options);
        }
      };
    });
    await openGame(page, "risk", { fight: draft([{ armies: "1" }], [{ armies: "1" }]) });
    await fill(page, { "attacker.armies": 1000, "defender.armies": 1000 });
    await shows(page, ".outputs", "more memory than the browser gives");
    await fill(page, { "attacker.armies": 2, "defender.armies": 1 });
    // The better of two dice beats one 125 times in 216, and failing that one beats one 15 times in 36.
    await answers(page, "75.42%");
  });
}
