/** Hands the user a file, named after `title`. */
export function download(title: string, extension: string, content: string): void {
  const link = document.createElement("a");
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["battlecalc"];
  link.download = `${name.join("-")}.${extension}`;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  URL.revokeObjectURL(link.href);
}

/** As for the command line, a file is UTF-8 unless a byte order mark says that it is UTF-16. */
export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("the file is not UTF-8 text; save it again as UTF-8");
  }
}

export const isWorkbook = ({ name }: File) => /\.xlsx$/i.test(name);

/** The keys of a request that give a file of units or items. */
export async function sheetKeys(file: File): Promise<object> {
  if (!isWorkbook(file)) return { roster_name: file.name, roster_text: await textOf(file) };
  const digits = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  return { roster_name: file.name, roster_hex: digits.join("") };
}

export function csvOf(rows: string[][]): string {
  const cell = (text: string) => (/[",;\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((cells) => `${cells.map(cell).join(",")}\n`).join("");
}
