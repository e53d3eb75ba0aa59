import { acceptCompletion, autocompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, indentService, syntaxHighlighting } from "@codemirror/language";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Game, Problem } from "../api/types";
import { complete } from "./completion";
import { mistakeMarks, showMistakes } from "./mistakes";
import { indentAfter } from "./yaml-text";

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--attacker)" },
  { tag: tags.string, color: "var(--purple)" },
  { tag: [tags.comment, tags.separator, tags.brace, tags.squareBracket], color: "var(--muted)" },
]);

interface Props {
  text: string;
  game?: Game;
  /** Those of this very text. While it is undefined, the last ones' marks move along with the edits. */
  problems?: Problem[];
  /** Without it, the text can only be read. */
  onChange?: (text: string) => void;
}

/** The least change that turns one text into the other, so that the cursor lands where they differ. */
function difference(old: string, text: string) {
  const most = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (tail < most - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

/** Enter takes only a choice that was picked, and Tab takes the first if none was. */
function takeCompletion(view: EditorView): boolean {
  return acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
}

/** It has no undo of its own, since the page's covers the text along with everything else. */
export function CodeEditor(props: Props) {
  const { text, problems } = props;
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>();
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    editor.current = new EditorView({
      parent: frame.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        lineNumbers(),
        keymap.of([{ key: "Tab", run: takeCompletion }, ...defaultKeymap]),
        yaml(),
        // The parser's own indent goes by a tree, which a mistake above or a key with no value yet misleads.
        indentService.of((context, at) => indentAfter(context.lineAt(at, -1).text)),
        syntaxHighlighting(colours),
        autocompletion({
          icons: false,
          selectOnOpen: false,
          filterStrict: true,
          interactionDelay: 0,
          override: [(context) => complete(context, latest.current.game)],
        }),
        mistakeMarks,
        EditorState.readOnly.of(!latest.current.onChange),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Ruleset, in YAML", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const typed = docChanged && !transactions.some((each) => each.annotation(Transaction.remote));
          if (typed) latest.current.onChange?.(state.doc.toString());
        }),
      ],
    });
    return () => editor.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const state = editor.current?.state;
    const wanted = state?.toText(text).toString();
    if (!state || wanted === undefined || state.doc.toString() === wanted) return;
    const changes = difference(state.doc.toString(), wanted);
    editor.current?.dispatch({
      changes,
      selection: { anchor: changes.from + (editor.current.hasFocus ? changes.insert.length : 0) },
      effects: showMistakes.of([]),
      annotations: Transaction.remote.of(true),
      scrollIntoView: editor.current.hasFocus,
    });
  }, [text]);

  useLayoutEffect(() => {
    if (problems) editor.current?.dispatch({ effects: showMistakes.of(problems) });
  }, [JSON.stringify(problems)]);

  return <div class="code" ref={frame} />;
}
