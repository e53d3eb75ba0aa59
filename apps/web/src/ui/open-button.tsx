import { useRef } from "preact/hooks";

import { Button } from "./button";

interface Props {
  label: string;
  accept: string;
  onOpen: (text: string, name: string) => Promise<void> | void;
  onError: (error: unknown, name: string) => void;
}

/** As for the command line, a file is UTF-8 unless a byte order mark says that it is UTF-16. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("the file is not UTF-8 text; save it again as UTF-8");
  }
}

export function OpenButton({ label, accept, onOpen, onError }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const read = (element: HTMLInputElement) => {
    const file = element.files?.[0];
    if (!file) return;
    textOf(file)
      .then((text) => onOpen(text, file.name))
      .catch((error: unknown) => onError(error, file.name))
      // Otherwise the same file could not be opened twice running.
      .finally(() => (element.value = ""));
  };
  return (
    <>
      <Button label={label} icon="open" onClick={() => input.current?.click()} />
      <input type="file" hidden accept={accept} ref={input} onChange={(event) => read(event.currentTarget)} />
    </>
  );
}
