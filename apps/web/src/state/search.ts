/** Lower case and without accents, so that a search need match neither. */
const plain = (text: string) =>
  text.normalize("NFD").replaceAll(/\p{M}/gu, "").replaceAll(/[_-]/g, " ").toLowerCase().trim();

function holdsInOrder(name: string, letters: string): boolean {
  let from = 0;
  return letters.split("").every((letter) => (from = name.indexOf(letter, from) + 1) > 0);
}

/** Ways in which a name may match, the best first. */
const matches: ((name: string, words: string[]) => boolean)[] = [
  (name, words) => name.startsWith(words.join(" ")),
  (name, words) => words.every((word) => ` ${name}`.includes(` ${word}`)),
  (name, words) => words.every((word) => name.includes(word)),
  (name, words) => holdsInOrder(name, words.join("")),
  (name, words) => name === words.join(" ").replace(/s$/, ""),
];

/** Those that match, the best first. Among equals, that is the one with the least left to type. */
export function search<T extends { name: string }>(items: T[], query: string): T[] {
  if (plain(query) === "") return items;
  const words = plain(query).split(/\s+/);
  return items
    .map((item) => ({ item, rank: matches.findIndex((match) => match(plain(item.name), words)) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.item.name.length - b.item.name.length)
    .map(({ item }) => item);
}
