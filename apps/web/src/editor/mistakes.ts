// Shows each mistake in the editor: its word underlined, and its message under its line.

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

import type { Problem } from "../api/types";

class Message extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  toDOM() {
    return Object.assign(document.createElement("p"), { className: "mistake", textContent: this.text });
  }
}

function marksFor(doc: Text, { line: number, column, message }: Problem) {
  const line = doc.line(Math.min(number, doc.lines));
  const from = Math.min(line.from + Math.max(column - 1, 0), line.to);
  const word = /^(\w+|.)/.exec(doc.sliceString(from, line.to))?.[0] ?? "";
  return [
    Decoration.line({ class: "wrong-line" }).range(line.from),
    ...(word ? [Decoration.mark({ class: "wrong-word" }).range(from, from + word.length)] : []),
    Decoration.widget({ widget: new Message(message), block: true, side: 1 }).range(line.to),
  ];
}

export const showMistakes = StateEffect.define<Problem[]>();

export const mistakeMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes, newDoc }) => {
    const problems = effects.find((effect) => effect.is(showMistakes))?.value;
    if (!problems) return marks.map(changes);
    return Decoration.set(
      problems.flatMap((problem) => marksFor(newDoc, problem)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
