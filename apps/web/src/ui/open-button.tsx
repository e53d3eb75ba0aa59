import { useRef } from "preact/hooks";

import { Button } from "./button";

interface Props {
  label: string;
  onOpen: (files: File[]) => Promise<void>;
  onError: (error: unknown, name: string) => void;
}

/** It takes files of any ending, since the engine alone knows what it can read. */
export function OpenButton({ label, onOpen, onError }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const read = (element: HTMLInputElement) => {
    const files = [...(element.files ?? [])];
    // Otherwise the same file could not be opened twice running.
    element.value = "";
    if (files.length > 0) onOpen(files).catch((error: unknown) => onError(error, files[0]?.name ?? ""));
  };
  return (
    <>
      <Button label={label} icon="open" onClick={() => input.current?.click()} />
      <input type="file" hidden multiple ref={input} onChange={(event) => read(event.currentTarget)} />
    </>
  );
}
