/** Hands the user a file, named after `title`. */
export function download(title: string, extension: string, content: string): void {
  const link = document.createElement("a");
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["battlecalc"];
  link.download = `${name.join("-")}.${extension}`;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
