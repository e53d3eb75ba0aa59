import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Problem } from "../api/types";
import { mistakeMarks, showMistakes } from "./mistakes";

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--attacker)" },
  { tag: tags.string, color: "var(--teal)" },
  { tag: [tags.comment, tags.separator, tags.brace, tags.squareBracket], color: "var(--muted)" },
]);

interface Props {
  text: string;
  problems: Problem[];
  onChange: (text: string) => void;
}

export function CodeEditor({ text, problems, onChange }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>();
  const latest = useRef({ text, onChange });
  latest.current = { text, onChange };

  useLayoutEffect(() => {
    editor.current = new EditorView({
      parent: frame.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        yaml(),
        syntaxHighlighting(colours),
        mistakeMarks,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Ruleset, in YAML" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) latest.current.onChange(update.state.doc.toString());
        }),
      ],
    });
    return () => editor.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const doc = editor.current?.state.doc;
    if (doc && doc.toString() !== text)
      editor.current?.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
  }, [text]);

  const listed = JSON.stringify(problems);
  useLayoutEffect(
    () => editor.current?.dispatch({ effects: showMistakes.of(JSON.parse(listed) as Problem[]) }),
    [listed],
  );

  return <div class="code" ref={frame} />;
}
