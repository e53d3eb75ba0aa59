import { useLayoutEffect, useRef } from "preact/hooks";

import battles from "../../../../docs/battles.md";
import recipes from "../../../../docs/recipes.md";
import reference from "../../../../docs/ruleset-language.md";
import { Button } from "../ui/button";
import { Switch } from "../ui/switch";

/** The manual's own pages, which the bundler turns into HTML. */
export const manual = { Reference: reference, Battles: battles, Recipes: recipes };
export type Chapter = keyof typeof manual;
export const chapters = Object.keys(manual) as Chapter[];

interface Props {
  chapter: Chapter;
  /** Undefined closes it. */
  onChange: (chapter: Chapter | undefined) => void;
}

/** The manual, over the results. The editor stays in use beside it. */
export function Manual({ chapter, onChange }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.show(), []);
  // Closing it through the browser gives the focus back to the button that opened it.
  const close = () => {
    dialog.current?.close();
    onChange(undefined);
  };
  return (
    <dialog
      class="manual"
      aria-label="Manual"
      ref={dialog}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <header class="row">
        <Switch
          label="Chapter"
          options={chapters.map((each) => [each, each] as const)}
          value={chapter}
          onChange={onChange}
        />
        <Button label="Close the manual" icon="remove" bare onClick={close} />
      </header>
      <article
        key={chapter}
        tabIndex={0}
        aria-label={chapter}
        dangerouslySetInnerHTML={{ __html: manual[chapter] }}
      />
    </dialog>
  );
}
