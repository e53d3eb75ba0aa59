// Shows each mistake in the editor: its word underlined, and its message under its line.

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import type { Problem } from "../api/types";

function marksFor(doc: Text, problems: Problem[]) {
  const lineOf = ({ line }: Problem) => Math.min(line, doc.lines);
  return [...new Set(problems.map(lineOf))].flatMap((number) => {
    const line = doc.line(number);
    const here = problems.filter((problem) => lineOf(problem) === number);
    const words = here.flatMap(({ column }) => {
      const from = Math.min(line.from + Math.max(column - 1, 0), line.to);
      const word = /^(\w+|.)/u.exec(doc.sliceString(from, line.to))?.[0];
      return word ? Decoration.mark({ class: "wrong-word" }).range(from, from + word.length) : [];
    });
    // The style sheet draws the message. As an element it would be among the text, where typing can spoil it.
    const attributes = { class: "wrong-line", "data-mistake": here.map(({ message }) => message).join("\n") };
    return [Decoration.line({ attributes }).range(line.from), ...words];
  });
}

export const showMistakes = StateEffect.define<Problem[]>();

export const mistakeMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes, newDoc }) => {
    const problems = effects.find((effect) => effect.is(showMistakes))?.value;
    return problems ? Decoration.set(marksFor(newDoc, problems), true) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
