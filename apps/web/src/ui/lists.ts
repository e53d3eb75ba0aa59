export function replaced<T>(items: T[], index: number, item: T): T[] {
  return items.map((old, at) => (at === index ? item : old));
}

export function without<T>(items: T[], index: number): T[] {
  return items.filter((_, at) => at !== index);
}

export function moved<T>(items: T[], from: number, to: number): T[] {
  const rest = without(items, from);
  return [...rest.slice(0, to), ...items.slice(from, from + 1), ...rest.slice(to)];
}
