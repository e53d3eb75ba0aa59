// Reads the outline of YAML text without losing its comments, which the engine's own reading drops.

import { parser } from "@lezer/yaml";

type Node = ReturnType<typeof parser.parse>["topNode"];

const mapIn = (node: Node | null | undefined) =>
  node?.getChild("BlockMapping") ?? node?.getChild("FlowMapping");

/** The pairs of the map at this path of keys, by key. */
function pairsAt(text: string, path: string[]): Map<string, Node> {
  const pairsOf = (node: Node | null | undefined) =>
    new Map(
      mapIn(node)
        ?.getChildren("Pair")
        .map((pair) => [/[\w -]*\w/.exec(text.slice(pair.from, pair.to))?.[0].toLowerCase() ?? "", pair]),
    );
  const top = pairsOf(parser.parse(text).topNode.getChild("Document"));
  return path.reduce((pairs, key) => pairsOf(pairs.get(key)), top);
}

export const keysAt = (text: string, ...path: string[]) => [...pairsAt(text, path).keys()];

/** The value of a key at the top level, if it is plain words on one line. */
export function valueAt(text: string, key: string): string | undefined {
  return new RegExp(`^${key}: +["']?(.*?)["']?\\s*( #.*)?$`, "im").exec(text)?.[1];
}

/** A ruleset's text, which says that it is of this version unless it names another. */
export function withVersion(text: string, version: number): string {
  if (keysAt(text).includes("version")) return text;
  const head = /^(?:[ \t]*(?:#.*|%.*|\/\/.*|---\s*)?\r?\n)*/.exec(text)?.[0] ?? "";
  const rest = text.slice(head.length);
  if (/^\s*\{/.test(rest)) return head + rest.replace("{", `{"version": ${version}, `);
  return `${head}${/^ */.exec(rest)?.[0] ?? ""}version: ${version}\n${rest}`;
}

/** The path by which the text names a file of this name, outside its comments. */
export function pathIn(text: string, file: string): string | undefined {
  const values = text.replaceAll(/(^|\s)#.*/g, "").split(/:\s|- |[\n,[\]{}"']/);
  return values.map((value) => value.trim()).find((path) => `/${path}`.endsWith(`/${file}`));
}

/** A ruleset's text that carries these files within itself, unless it carries its own already. */
export function withFiles(text: string, files: { path: string; text: string }[]): string {
  if (keysAt(text).includes("files")) return text;
  const carried = files.map(
    (file) => `  ${JSON.stringify(file.path)}: |2\n${file.text.trimEnd().replaceAll(/^(?=.)/gm, "    ")}\n`,
  );
  return `${text.trimEnd()}\n\nfiles:\n${carried.join("")}`;
}

/** The indent of a line that follows this one: its keys' own, or deeper where it leaves a key's value to come. */
export function indentAfter(line: string): number {
  const keys = /^ *(?:- +(?=[\w"'][^:{[]*:( |$)))*/.exec(line)?.[0].length ?? 0;
  return keys + (/^[^#]*:( +[|>][-+\d]*| +&\S+)? *( #.*)?$/.test(line) ? 2 : 0);
}

/** Where the end of `before` is: the keys that lead there, and whether a key is being typed or a value. */
export function placeAfter(before: string): { path: string[]; isKey: boolean } {
  const lines = before.split("\n");
  const line = lines.pop() ?? "";
  const start = /^\s*(?:- +)*/.exec(line)?.[0].length ?? 0;
  const path: string[] = [];
  let indent = start;
  let isProse = false;
  for (const above of lines.reverse()) {
    const [, lead, key = "", value = ""] = /^(\s*(?:- +)*)([^\s#:][^:]*):(?: +(.*)|$)/.exec(above) ?? [];
    if (lead === undefined || lead.length >= indent) continue;
    // A value that began on an earlier line goes on here.
    if (path.length === 0) isProse = /^[^#&{[]/.test(value);
    path.unshift(key);
    indent = lead.length;
  }

  // One for the line and for each bracket that is open in it. A key is undefined until its colon.
  const open: { bracket: string; key?: string; from: number }[] = [
    { bracket: "", key: isProse ? "" : undefined, from: start },
  ];
  for (const { 0: sign, index } of line.matchAll(/[{}[\](),]|: /g)) {
    const inner = open.at(-1);
    if (!inner) break;
    if ("{[(".includes(sign))
      open.push({ bracket: sign, key: sign === "{" ? undefined : "", from: index + 1 });
    else if ("}])".includes(sign) && open.length > 1) open.pop();
    else if (sign === ": ") inner.key ??= line.slice(inner.from, index);
    else if (inner.bracket === "{") Object.assign(inner, { key: undefined, from: index + 1 });
  }
  return {
    path: [...path, ...open.flatMap(({ key }) => key || [])].map((key) =>
      key.trim().toLowerCase().replaceAll(/[ .-]/g, "_"),
    ),
    isKey: open.at(-1)?.key === undefined,
  };
}

/** The text of the ruleset that a scenario spells out, comments and all; undefined if it only names one. */
export function inlineRuleset(scenario: string): string | undefined {
  const pair = pairsAt(scenario, []).get("ruleset");
  const map = mapIn(pair);
  if (!pair || !map) return undefined;

  const rest = scenario.slice(scenario.indexOf(":", pair.from) + 1).replaceAll("\r\n", "\n");
  if (!/^ *(#.*)?\n/.test(rest) || pair.parent?.name === "FlowMapping") {
    return `${scenario.slice(map.from, map.to)}\n`;
  }
  // It runs to the next key, less any comment that stands out at the margin above that.
  const block = (/\n((?:[ #].*\n?|\n)*)/.exec(rest)?.[1] ?? "").replace(/(^#.*\n?|^\n)*(?![^])/m, "");
  const indent = /^ *(?=[^\s#])/m.exec(block)?.[0].length ?? 0;
  return `${block.replaceAll(new RegExp(`^ {0,${indent}}`, "gm"), "").trimEnd()}\n`;
}
