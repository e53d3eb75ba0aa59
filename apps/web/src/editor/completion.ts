// Completes keys, names and functions. They come from the manual's tables, so that it alone lists and explains them.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import type { Game } from "../api/types";
import { manual } from "./manual";
import { keysAt } from "./yaml-text";

interface Words {
  keys: Completion[];
  values: Completion[];
  /** By what stands before the dot. */
  members: { owner: string; completion: Completion }[];
}

/** In a table of the manual, a row's code names something and its last cell explains that. */
function wordsOfManual(): Words {
  const words: Words = { keys: [], values: [], members: [] };
  const pages = new DOMParser().parseFromString(Object.values(manual).join(""), "text/html");
  for (const row of pages.querySelectorAll<HTMLTableRowElement>("tbody tr")) {
    const headings = [...(row.closest("table")?.rows[0]?.cells ?? [])].map((cell) => cell.textContent);
    const info = [...row.cells].at(-1)?.textContent;
    for (const cell of [...row.cells].slice(0, -1)) {
      const heading = headings[cell.cellIndex] ?? "";
      for (const { textContent: code } of cell.querySelectorAll("code")) {
        const [, name = "", member, call] = /^([a-z_]{2,})(?:\.([a-z_]{2,}))?(\(.*)?$/.exec(code) ?? [];
        if (member) words.members.push({ owner: name, completion: { label: member, info } });
        else if (call) words.values.push({ label: name, apply: `${name}(`, detail: call, info });
        else if (name && /^(key|option|parameter)/.test(heading))
          words.keys.push({ label: name, apply: `${name}: `, info });
        else if (name && /^(name|policy|event)/.test(heading)) words.values.push({ label: name, info });
      }
    }
  }
  return words;
}

let known: Words | undefined;

const units = ["self", "target", "attacker", "defender", "it"];
const grammar = ["if", "then", "else", "and", "or", "not", "true", "false", "allies", "enemies"];

function optionsFor(
  text: string,
  game: Game | undefined,
  owner: string | undefined,
  isKey: boolean,
): Completion[] {
  known ??= wordsOfManual();
  const written = (...sections: string[]) =>
    sections.flatMap((section) =>
      keysAt(text, section).map((name) => ({
        label: name.replaceAll(/[ -]/g, "_"),
        detail: section,
        boost: 1,
      })),
    );
  const declared = (section: "stats" | "rules") => [
    ...(game?.[section] ?? []).map(({ name, help }) => ({
      label: name,
      detail: section,
      info: help,
      boost: 1,
    })),
    ...written(section),
  ];
  if (owner === "rules") return declared("rules");
  if (owner) {
    const isUnit = units.includes(owner);
    const members = known.members.filter((each) => each.owner === (isUnit ? "self" : owner));
    return [
      ...(isUnit ? [...declared("stats"), ...written("status", "let")] : []),
      ...members.map((each) => each.completion),
    ];
  }
  const metrics = (game?.metrics ?? []).map(({ name, label }) => ({ label: name, info: label, boost: -1 }));
  if (isKey) return [...known.keys, ...metrics];
  const plain = [...units, "rules", "fight", ...grammar].map((label) => ({ label }));
  return [...written("let", "tables"), ...known.values, ...plain, ...metrics];
}

export function complete(context: CompletionContext, game: Game | undefined): CompletionResult | null {
  const { state, pos, explicit } = context;
  const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const [typed = "", owner, word = ""] = /(?:\b([a-z]+)\.)?(\w*)$/i.exec(before) ?? [];
  const lead = before.slice(0, before.length - typed.length);
  const isProse = /#|\b(name|title|summary|help|label):[^,}]*$/.test(lead);
  if (isProse || /^\d/.test(word) || (!typed && !explicit)) return null;

  const isKey = /^[\s-]*$|\{\s*$|\{[^}(]*,\s*$/.test(lead);
  const options = optionsFor(state.doc.toString(), game, owner, isKey);
  return {
    from: pos - word.length,
    options: options.filter(({ label }, at) => options.findIndex((other) => other.label === label) === at),
    validFor: /^\w*$/,
  };
}
