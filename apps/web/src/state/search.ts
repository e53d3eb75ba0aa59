// Finds what was typed among names. It takes counts and plurals as a scenario's short form does.

/** Lower case and without accents, so that a search need match neither. */
const plain = (text: string) =>
  text
    .normalize("NFD")
    .replaceAll(/\p{M}/gu, "")
    .replaceAll(/[\s_-]+/g, " ")
    .toLowerCase()
    .trim();

const numbers = "one two three four five six seven eight nine ten eleven twelve".split(" ");

/** The count in "4 orcs", "4x orc", "orc x4", "orc (4)", "two orcs" or "an orc", and the rest. */
export function countIn(text: string): { count?: string; name: string } {
  const [, word = "", rest = ""] = /^\s*(\S+)\s+(.*)/.exec(text) ?? [];
  const spelt = /^an?$/i.test(word) ? 1 : numbers.indexOf(word.toLowerCase()) + 1;
  if (spelt > 0) return { count: String(spelt), name: rest };
  const found =
    /^\s*[x×]?(?<count>\d+)(?: ?[x×])?\s+(?<name>.*)/i.exec(text) ??
    /^(?<name>.*?)\s+(?:[x×] ?|\([x×]?|(?=\d+[x×]))(?<count>\d+)[x×)]?\s*$/i.exec(text);
  return { count: found?.groups?.count, name: found?.groups?.name ?? text };
}

const endings = [
  ["s", ""],
  ["es", ""],
  ["ies", "y"],
  ["ves", "f"],
  ["ves", "fe"],
  ["men", "man"],
] as const;

function withSingulars(query: string): string[] {
  const singulars = endings.flatMap(([plural, one]) =>
    query.endsWith(plural) ? query.slice(0, -plural.length) + one : [],
  );
  return [query, ...singulars];
}

/** Ways in which a name may match, the best first. */
const matches: ((name: string, query: string) => boolean)[] = [
  (name, query) => name === query,
  (name, query) => withSingulars(query).includes(name),
  (name, query) => withSingulars(query).some((words) => ` ${name} `.includes(` ${words} `)),
  (name, query) => name.startsWith(query),
  (name, query) => query.split(" ").every((word) => ` ${name}`.includes(` ${word}`)),
];

/**
 * Those that match, the best first. Among equals, that is the one with the least left to type. `loose` have the
 * letters only inside a word, as "Admiral" has "Mira".
 */
export function search<T extends { name: string; id?: string }>(
  items: T[],
  typed: string,
): { close: T[]; loose: T[] } {
  const query = plain(typed);
  if (query === "") return { close: items, loose: [] };
  const rankOf = ({ name, id }: T) =>
    id !== undefined && plain(id) === query ? 0 : matches.findIndex((match) => match(plain(name), query));
  const ranked = items
    .map((item) => ({ item, rank: rankOf(item) }))
    .sort((a, b) => a.rank - b.rank || a.item.name.length - b.item.name.length);
  return {
    close: ranked.flatMap(({ item, rank }) => (rank >= 0 ? [item] : [])),
    loose: ranked.flatMap(({ item, rank }) => (rank < 0 && plain(item.name).includes(query) ? [item] : [])),
  };
}
