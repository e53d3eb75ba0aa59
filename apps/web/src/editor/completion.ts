// Completes what fits the place. The words come from the manual's tables, so that it alone lists and explains them.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import type { Game } from "../api/types";
import { chapters } from "./chapters";
import { keysAt, placeAfter } from "./yaml-text";

/** What a piece of code in a table of the manual names. */
interface Word extends Completion {
  /** The headings of its section and its column. */
  heading: string;
  column: string;
  /** What stands before its dot. */
  owner?: string;
  /** The words that the first sentence about it has in code. */
  takes: string[];
}

function wordsOfManual(): Word[] {
  const html = chapters.filter(({ listsWords }) => listsWords).map((chapter) => chapter.html);
  const words: Word[] = [];
  let heading = "";
  for (const part of new DOMParser()
    .parseFromString(html.join(""), "text/html")
    .querySelectorAll("h2, h3, tbody tr")) {
    if (!(part instanceof HTMLTableRowElement)) {
      heading = part.textContent;
      continue;
    }
    const meaning = [...part.cells].at(-1);
    const sentence = meaning?.innerHTML.split(". ")[0] ?? "";
    const takes = [...sentence.matchAll(/<code>([a-z_]+)</g)].map(([, word = ""]) => word);
    for (const cell of [...part.cells].slice(0, -1)) {
      const column = part.closest("table")?.rows[0]?.cells[cell.cellIndex]?.textContent ?? "";
      for (const { textContent: code } of cell.querySelectorAll("code")) {
        const [, name, member, call] = /^([a-z_]{2,})(?:\.([a-z_]{2,}))?(\(.*)?$/.exec(code) ?? [];
        const about = { heading, column, takes, info: meaning?.textContent };
        if (name && member) words.push({ ...about, owner: name, label: member });
        else if (name && call)
          words.push({ ...about, column: "function", label: name, apply: `${name}(`, detail: call });
        else if (name) words.push({ ...about, label: name });
      }
    }
  }
  return words;
}

let manual: Word[] | undefined;

/** A path at which a step stands, and one at which some units are picked. */
const step =
  /(^|\.)(steps|then|else|do|at_once)$|^(procedures|conditions\.\w+\.triggers)\.[^.]+$|^schedule\.(start|round)$/;
const aim = /^((actions|triggers)\.\w+\.)?target$|\.(for|as|bench|bring_out|declare)$/;

/** For each path of keys, the section of the manual that says what goes there. */
const sections: [path: RegExp, heading: string][] = [
  [/^$/, "The file"],
  [/^(stats|rules|status|records\.\w+\.fields)\.\w+$/, "Stats and rules"],
  [/^((actions|triggers)\.\w+\.)?(hit|crit|damage)$/, "One attack"],
  [/^((actions|triggers)\.\w+\.)?effects$/, "Status and effects"],
  [aim, "Targets"],
  [/^schedule$/, "Schedule"],
  [/^metrics\.\w+$/, "Metrics"],
  [/^(actions|triggers)\.\w+$/, "Actions"],
  [/^triggers\.\w+$/, "Triggers"],
  [/^(actions|triggers)\.\w+$|\.choose\.\w+$/, "Actions and triggers"],
  [/^triggers\.\w+$/, "Events"],
  [/^records\.\w+$/, "Kinds of record"],
  [/^status\.\w+$/, "Statuses"],
  [/^conditions\.\w+$/, "Conditions"],
  [/\.draw$/, "Drawing"],
  [step, "Steps"],
];

/** The keys that take one of a few words, and the paths that take no formula. */
const worded = /\.(type|role|better|ties|side|pick|of|stacks|shared_by|end)$/;
const plainText =
  /^(name|title|summary|version|extends|sides|outcomes|words|assumptions|example|checks|fair_rules)\b|^(stats|rules)\.(?!\w+\.default$)|\.(help|label|unit|verb|say)$/;

const units = ["self", "target", "attacker", "defender", "it"];
const grammar = [
  "rules",
  "fight",
  "side",
  "enemy",
  "in",
  "if",
  "then",
  "else",
  "and",
  "or",
  "not",
  "true",
  "false",
];
const checkKeys = ["name", "attacker", "defender", "rules", "expect", "tolerance"];

const plain = (labels: string[]): Completion[] => labels.map((label) => ({ label }));

function optionsFor(
  text: string,
  game: Game | undefined,
  path: string[],
  isKey: boolean,
  owner?: string,
): Completion[] {
  const words = (manual ??= wordsOfManual());
  const at = path.join(".");
  const listed = (place: string, column: RegExp) =>
    words.filter(
      (word) =>
        column.test(word.column) &&
        sections.some(([pattern, heading]) => heading === word.heading && pattern.test(place)),
    );
  const written = (...parts: string[]) =>
    parts.flatMap((detail) =>
      keysAt(text, detail).map((name) => ({ label: name.replaceAll(/[ -]/g, "_"), detail, boost: 1 })),
    );
  const declared = (detail: "stats" | "rules") => [
    ...(game?.[detail] ?? []).map(({ name, help }) => ({ label: name, detail, info: help, boost: 1 })),
    ...written(detail),
  ];
  const metrics = (game?.metrics ?? []).map(({ name, label }) => ({ label: name, info: label, boost: -1 }));

  if (isKey) {
    if (owner) return at.endsWith("effects") || step.test(at) ? written("status") : [];
    if (/^conditions\.\w+\.triggers$/.test(at)) return listed("triggers.any", /^event/);
    const ofChecks: Record<string, Completion[] | undefined> = {
      checks: plain(checkKeys),
      "checks.attacker": declared("stats"),
      "checks.defender": declared("stats"),
      "checks.rules": declared("rules"),
      "checks.expect": metrics,
    };
    const policy = listed(at, /^policy/).length > 0 ? plain(["policy"]) : [];
    const keys = ofChecks[at] ?? [...policy, ...listed(at, /^(key|option|parameter)/)];
    return keys.map((key) => ({ ...key, apply: `${key.label}: ` }));
  }

  const parent = path.slice(0, -1).join(".");
  const takenBy = (place: string, key = "") =>
    plain(listed(place, /^(key|option)/).flatMap(({ label, takes }) => (label === key ? takes : [])));
  if (/^(stats|rules)\.\w+$/.test(at)) return takenBy(at, "type");
  if (/^(headline|report)$/.test(at)) return metrics;
  if (at === "schedule" || at.endsWith(".policy")) return listed(at === "schedule" ? at : parent, /^policy/);
  if (/\.(event|counts)$/.test(at)) return listed("triggers.any", /^event/);
  if (/\.(give|clear)_(self|target)$/.test(at)) return written("conditions");
  if (at.endsWith(".run")) return written("procedures");
  if (listed(at, /^key/).some(({ label }) => label === "pick"))
    return [...takenBy(at, "side"), ...takenBy(at, "pick")];
  if (worded.test(at) && takenBy(parent, path.at(-1)).length > 0) return takenBy(parent, path.at(-1));
  if (plainText.test(at)) return [];

  if (owner === "rules") return declared("rules");
  const isUnit = units.includes(owner ?? "");
  const members = words.filter((word) => word.owner === (isUnit ? "self" : owner));
  if (owner)
    return [...(isUnit ? [...declared("stats"), ...written("status", "conditions", "let")] : []), ...members];
  const names = words.filter((word) => !word.owner && /^(name|function)/.test(word.column));
  return [
    ...written("let", "tables"),
    ...names,
    ...plain([...units, ...grammar]),
    ...(path[0] === "metrics" ? metrics : []),
  ];
}

export function complete(context: CompletionContext, game: Game | undefined): CompletionResult | null {
  const { state, pos, explicit } = context;
  const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const [typed = "", owner, word = ""] = /(?:\b([a-z]+)\.)?(\w*)$/i.exec(before) ?? [];
  if (before.includes("#") || /^\d/.test(word) || (!typed && !explicit)) return null;

  const { path, isKey } = placeAfter(state.sliceDoc(0, pos));
  const options = optionsFor(state.doc.toString(), game, path, isKey, owner);
  return {
    from: pos - word.length,
    options: options.filter(({ label }, at) => options.findIndex((other) => other.label === label) === at),
    validFor: /^\w*$/,
  };
}
