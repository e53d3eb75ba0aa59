import { yamlLanguage } from "@codemirror/lang-yaml";

/** The text of the ruleset that a scenario spells out, comments and all; undefined if it only names one. */
export function inlineRuleset(scenario: string): string | undefined {
  const document = yamlLanguage.parser.parse(scenario).topNode.getChild("Document");
  const pairs = (document?.getChild("BlockMapping") ?? document?.getChild("FlowMapping"))?.getChildren(
    "Pair",
  );
  const pair = pairs?.find(({ from, to }) => /^["']?ruleset["']?\s*:/i.test(scenario.slice(from, to)));
  const map = pair?.getChild("BlockMapping") ?? pair?.getChild("FlowMapping");
  if (!pair || !map) return undefined;

  const text = scenario.slice(scenario.indexOf(":", pair.from) + 1, map.to).replace(/^ *\r?\n/, "");
  const indent = /^ *(?=[^\s#])/m.exec(text)?.[0].length ?? 0;
  return `${text.replaceAll(new RegExp(`^ {0,${indent}}`, "gm"), "").trimEnd()}\n`;
}
