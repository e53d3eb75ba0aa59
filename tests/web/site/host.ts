import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives out a copy of the site from Python's plain file server, under a sub-path. */
export async function hostSite() {
  const top = mkdtempSync(join(tmpdir(), "battlecalc-site-"));
  const folder = join(top, "some/games");
  cpSync(process.env.SITE ?? "", folder, { recursive: true });
  const words = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", top, "0"];
  const server = spawn("python3", words, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  process.on("exit", () => server.kill());
  const origin = /http:[^ )]+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
  const end = async () => {
    server.kill();
    await exited;
    rmSync(top, { recursive: true, force: true });
  };
  return { url: `${origin}some/games/`, folder, end };
}
