// The engine's names and sentences, as a player would put them.

import { amountText } from "../charts/style";

/** `max_damage` as "Max damage". */
export function titleOf(name: string): string {
  const words = name.replaceAll(/[_.]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** "Round 2", of a time in a log. */
export function timeInWords(time: number, unit: string): string {
  if (unit === "seconds") return `At ${amountText(time)} s`;
  return time === 0 ? "At the start" : `${titleOf(unit).replace(/s$/, "")} ${amountText(time)}`;
}

/** A sentence with games by their titles, where it had their names. */
export function withTitles(sentence: string, titles: Record<string, string>): string {
  const titled = new Map(Object.entries(titles));
  return sentence.replaceAll(/[\w-]+/g, (word) => titled.get(word) ?? word);
}

const comparisons: Record<string, string> = {
  "==": "is",
  "!=": "is not",
  ">=": "is at least",
  "<=": "is at most",
  ">": "is above",
  "<": "is below",
};

/** A rule's sentence, with any formula in it written as a person would say it. */
export function withoutCode(sentence: string): string {
  return sentence
    .replaceAll(/An attack (lands|is critical) when true\./g, "Every attack $1.")
    .replaceAll(/An attack (lands|is critical) when false\./g, "No attack $1.")
    .replaceAll(/\b(self|rules|fight|it)\.(?=\w)/g, "")
    .replaceAll(/\b(target|attacker|defender)\.(?=[a-z])/g, "the $1's ")
    .replaceAll(/(?<= )([=!<>]=|[<>])(?= )/g, (sign) => comparisons[sign] ?? sign)
    .replaceAll(" * ", " × ")
    .replaceAll("_", " ");
}

/** What the page has in place of some of the command line's options. */
const onThePage: [RegExp, string][] = [
  [/(try )?--method simulate/g, "choose Simulated, under Method"],
  [/name one with 'roster:' or (--roster|'roster')/g, "open one under Rosters"],
  [/, having mistakes that `battlecalc check` lists/g, ", having mistakes"],
];

/** A message without its advice on commands and options, which the page does not have. */
export function withoutCommands(message: string): string {
  return onThePage
    .reduce((text, [command, words]) => text.replaceAll(command, words), message)
    .replaceAll(/;[^;\n]*(?:[ '`]--[a-z]|[`']battlecalc )[^;\n]*?(?=;|\.?$)/gm, "");
}

/** A note or warning beside an answer. */
export const inPlainWords = (note: string) =>
  withoutCommands(note).replaceAll(
    /\b(?:(?:attacker|defender|rules)(?:\.\w+)+|[a-z]+(?:_[a-z\d]+)+)\b(?!\.\w)/g,
    (name) => name.replaceAll(/[_.]/g, " "),
  );

/** The notes, with those that say the same of several units as one. */
export function together(notes: string[]): string[] {
  const subjects = new Map<string, string[]>();
  for (const note of notes) {
    const [, subject, said = note] = /^([^:.]+): (.*)/s.exec(note) ?? [];
    subjects.set(said, [...(subjects.get(said) ?? []), ...(subject ? [subject] : [])]);
  }
  return [...subjects].map(([said, of]) => (of.length > 0 ? `${of.join(", ")}: ${said}` : said));
}

/** A side in the short form, as only its units: "Fighter, Rogue" for "fighter level=5, rogue level=5". */
export function unitsInWords(side: string): string {
  const unit = (entry: string) => {
    const [, count = "", rest = ""] = /^\s*(\d+ )?(.*)/.exec(entry) ?? [];
    const name = /\bname=(\S+)/.exec(rest)?.[1] ?? rest.replace(/\s*\S+=.*/, "");
    return (/\bcount=(\d+)/.exec(rest)?.[1]?.concat(" ") ?? count) + titleOf(name);
  };
  return side.split(",").map(unit).join(", ");
}

/** A message about a form, which calls each of these fields by its label. */
export function withLabels(message: string, fields: string[]): string {
  const label = (name: string) => titleOf(name).toLowerCase();
  return message
    .replace(
      /^'(\w+)' is missing from '(.+)'; it takes a list .*/,
      (_, name: string, unit: string) => `${unit} has no ${label(name)} yet`,
    )
    .replace(/^'(\w+)'/, (all, name: string) => (fields.includes(name) ? titleOf(name) : all))
    .replaceAll(/(?<!not )'(\w+)'/g, (all, name: string) => (fields.includes(name) ? label(name) : all))
    .replaceAll(/(?<!['\w])(?:(?:self|target|rules)\.)?(\w+)/g, (all, name: string) =>
      fields.includes(name) ? name.replaceAll("_", " ") : all,
    );
}
