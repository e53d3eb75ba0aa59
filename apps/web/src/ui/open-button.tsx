import { useRef } from "preact/hooks";

import { Button } from "./button";

interface Props {
  label: string;
  /** It takes a roster or a list of items, and not only YAML. */
  sheet?: boolean;
  onOpen: (file: File) => Promise<void>;
  onError: (error: unknown, name: string) => void;
}

export function OpenButton({ label, sheet, onOpen, onError }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const read = (element: HTMLInputElement) => {
    const file = element.files?.[0];
    if (!file) return;
    onOpen(file)
      .catch((error: unknown) => onError(error, file.name))
      // Otherwise the same file could not be opened twice running.
      .finally(() => (element.value = ""));
  };
  return (
    <>
      <Button label={label} icon="open" onClick={() => input.current?.click()} />
      <input
        type="file"
        hidden
        accept={`.yaml,.yml,.json${sheet ? ",.csv,.tsv,.txt,.xml,.ini,.xlsx" : ""}`}
        ref={input}
        onChange={(event) => read(event.currentTarget)}
      />
    </>
  );
}
