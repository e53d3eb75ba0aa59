// Reads the outline of YAML text without losing its comments, which the engine's own reading drops.

import { yamlLanguage } from "@codemirror/lang-yaml";

type Node = ReturnType<typeof yamlLanguage.parser.parse>["topNode"];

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
  const top = pairsOf(yamlLanguage.parser.parse(text).topNode.getChild("Document"));
  return path.reduce((pairs, key) => pairsOf(pairs.get(key)), top);
}

export const keysAt = (text: string, ...path: string[]) => [...pairsAt(text, path).keys()];

export function isRuleset(text: string): boolean {
  const keys = keysAt(text);
  return !keys.includes("ruleset") && (keys.includes("stats") || keys.includes("extends"));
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
