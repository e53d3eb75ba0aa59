/** Browsers offer their clipboard API only to localhost and HTTPS, so a page on a home network selects the text. */
export async function copy(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const box = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
  box.style.position = "fixed";
  box.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else works there
  const copied = document.execCommand("copy");
  box.remove();
  if (!copied) throw new Error("This browser does not let the page copy.");
}
