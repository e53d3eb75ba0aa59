import { strFromU8 } from "fflate";

/** Hands the user a file, named after `title`. */
export function download(title: string, extension: string, content: string): void {
  const link = document.createElement("a");
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["battlecalc"];
  link.download = `${name.join("-")}.${extension}`;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  URL.revokeObjectURL(link.href);
}

export function downloadRoster({ name, text }: { name: string; text: string }): void {
  const [, title = name, ending = "csv"] = /^(.*)\.(\w+)$/.exec(name) ?? [];
  download(title, ending, text);
}

export async function base64Of(file: File): Promise<string> {
  return btoa(strFromU8(new Uint8Array(await file.arrayBuffer()), true));
}

export function csvOf(rows: string[][]): string {
  const cell = (text: string) => (/[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((cells) => `${cells.map(cell).join(",")}\n`).join("");
}
