// Bundles the folder given as its argument into page.html and report.html, each one self-contained file.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { argv } from "node:process";

import { build } from "esbuild";
import { Marked } from "marked";

const source = argv[2];

/** The licences of the libraries that went into a bundle, which ask to travel with their code. */
function notices(inputs) {
  const used = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
  const folders = new Set(used.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notice = (folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, licence), "utf8")}`;
  };
  return [...folders].sort().map(notice).join("\n\n");
}

/** Imports a page of the manual as HTML. Its links lead to files that the page lacks, so they become plain text. */
const manualPages = {
  name: "manual",
  setup(bundler) {
    const markdown = new Marked({
      renderer: {
        link({ tokens }) {
          return this.parser.parseInline(tokens);
        },
        image: () => "",
      },
    });
    bundler.onLoad({ filter: /\.md$/ }, ({ path }) => ({
      contents: markdown.parse(readFileSync(path, "utf8")),
      loader: "text",
    }));
  },
};

async function writeDocument(name, body) {
  const { outputFiles, metafile } = await build({
    entryPoints: [join(source, `${name}.tsx`)],
    nodePaths: [resolve("node_modules")],
    outdir: ".",
    bundle: true,
    plugins: [manualPages],
    minify: true,
    metafile: true,
    write: false,
    target: ["es2022", "chrome111", "firefox113", "safari16.4"],
  });
  const output = (extension) => outputFiles.find((file) => file.path.endsWith(extension)).text;
  const script = output(".js");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
  ];
  writeFileSync(
    `${name}.html`,
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<title>battlecalc</title>
<link rel="icon" href="data:image/svg+xml;base64,${readFileSync(join(source, "icon.svg"), "base64")}">
<style>${output(".css")}</style>
<body>
<noscript>battlecalc draws its tables and charts with JavaScript, which is turned off.</noscript>
${body}
<script>${script}</script>
<!-- This file holds the following libraries, under their licences.

${notices(metafile.outputs[`${name}.js`].inputs)}
-->
</html>
`,
  );
}

await Promise.all([
  writeDocument("page", ""),
  writeDocument("report", '<script type="application/json" id="report">@REPORT@</script>'),
]);
