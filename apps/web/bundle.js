// Bundles the folder given as its argument into page.html and report.html, each one self-contained file.
// Given also the script that Emscripten wrote and a folder, it writes the static site there instead.
/* global WebAssembly */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { argv } from "node:process";

import { build } from "esbuild";
import { Marked } from "marked";

const [source, glue, site] = argv.slice(2);
const target = ["es2022", "chrome111", "firefox113", "safari16.4"];

/** The licences of the libraries that went into a bundle, which ask to travel with their code. */
function notices(inputs) {
  const used = inputs.flatMap(([file, { bytesInOutput }]) => (bytesInOutput > 0 ? file : []));
  const folders = new Set(used.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notice = (folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, licence), "utf8")}`;
  };
  return [...folders].sort().map(notice).join("\n\n");
}

/** Imports a page of the manual as HTML, without its images. */
const manualPages = {
  name: "manual",
  setup(bundler) {
    const markdown = new Marked({ renderer: { image: () => "" } });
    bundler.onLoad({ filter: /\.md$/ }, ({ path }) => ({
      contents: markdown.parse(readFileSync(path, "utf8")),
      loader: "text",
    }));
  },
};

/** Values for the names that a script declares, in the form that esbuild takes. */
const defined = (constants) =>
  Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));

/** The site's page leaves what it imports on demand to `parts`, which are files by name. The others have none. */
async function documentOf(name, { body = "", constants = {}, isSite = false } = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [join(source, `${name}.tsx`)],
    nodePaths: [resolve("node_modules")],
    outdir: ".",
    bundle: true,
    plugins: [manualPages],
    minify: true,
    metafile: true,
    write: false,
    define: defined(constants),
    target,
    ...(isSite && { splitting: true, format: "esm", chunkNames: "part-[hash]" }),
  });
  const files = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
  const { [`${name}.js`]: script, [`${name}.css`]: style, ...parts } = files;
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'${isSite ? " 'self' 'wasm-unsafe-eval'" : ""}`,
    ...(isSite ? ["worker-src 'self' blob:"] : []),
    "style-src 'unsafe-inline'",
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
  ];
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<title>battlecalc</title>
<link rel="icon" href="data:image/svg+xml;base64,${readFileSync(join(source, "icon.svg"), "base64")}">
<style>${style}</style>
<body>
<noscript>battlecalc draws its tables and charts with JavaScript, which is turned off.</noscript>
${body}
<script${isSite ? ' type="module"' : ""}>${script}</script>
<!-- This file holds the following libraries, under their licences.

${notices(inputs)}
-->
</html>
`;
  return { html, parts };
}

async function workerScript(name, constants = {}) {
  const { outputFiles } = await build({
    ...{ entryPoints: [join(source, "site", name)], alias: { "engine-glue": glue } },
    ...{ bundle: true, minify: true, write: false, define: defined(constants), target },
  });
  return outputFiles[0].text;
}

/** The engine's list of games, which the site shows while the engine itself is still on its way. */
async function catalogueOf(engine) {
  const compiled = await WebAssembly.compile(engine);
  const module = await createRequire(import.meta.url)(resolve(glue))({
    instantiateWasm: (imports, receive) => void WebAssembly.instantiate(compiled, imports).then(receive),
  });
  const { status, body } = new module.Engine(false).answer(
    { route: "rulesets", body: "{}" },
    () => undefined,
  );
  if (status !== 200) throw new Error(body);
  return JSON.parse(body);
}

async function writeSite() {
  const versionOf = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);
  const engine = readFileSync(glue.replace(/js$/, "wasm"));
  const ENGINE_FILE = `engine-${versionOf(engine)}.wasm`;
  // The same as the API's `report` route gives, which the engine here leaves out for its size.
  const frame = readFileSync("report.html", "utf8").replace(
    "@REPORT@",
    '{"command":"@COMMAND@","data":"@ANSWER@"}',
  );
  const REPORT_FILE = `report-${versionOf(frame)}.json`;
  // The page holds the workers' script, so that starting one never waits for the network.
  const constants = {
    ENGINE_FILE,
    REPORT_FILE,
    WORKER_SCRIPT: await workerScript("worker.ts"),
    CATALOGUE: await catalogueOf(engine),
  };
  const { html, parts } = await documentOf("site", { constants, isSite: true });
  const files = {
    ...parts,
    [ENGINE_FILE]: engine,
    [REPORT_FILE]: JSON.stringify({ html: frame }),
    "index.html": html,
  };
  const kept = { FILES: Object.keys(files), VERSION: versionOf(html) };
  writeFileSync(join(site, "offline.js"), await workerScript("offline.ts", kept));
  for (const [file, content] of Object.entries(files)) writeFileSync(join(site, file), content);
}

if (site) {
  await writeSite();
} else {
  const body = '<script type="application/json" id="report">@REPORT@</script>';
  const [page, report] = await Promise.all([documentOf("page"), documentOf("report", { body })]);
  writeFileSync("page.html", page.html);
  writeFileSync("report.html", report.html);
}
