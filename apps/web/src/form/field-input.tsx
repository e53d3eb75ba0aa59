import { useState } from "preact/hooks";

import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import { isNumeric, numberIn, textFor, within } from "../state/numbers";
import { useMistake } from "./problems";
import { type Scale, Slider } from "./slider";

interface Props {
  field: Field;
  path: string;
  label: string;
  /** As typed; blank stands for `usual`. */
  text: string | undefined;
  usual: string;
  /** Gives a number a slider. */
  scale?: Scale;
  onChange: (text: string) => void;
}

const otherNumber = " ";

/** The control that suits a field, with any mistake beneath it. */
export function FieldInput({ field, path, label, text = "", usual, scale, onChange }: Props) {
  const { marks, note } = useMistake(path);
  const [typing, setTyping] = useState(false);
  const shared = { name: path, "aria-label": label, ...marks };
  const value = text || usual;
  const hasNames = field.names.length > 0;
  const unnamed = field.type !== "choice" && (typing || (value !== "" && !field.names.includes(value)));

  const stepByKey = (event: KeyboardEvent) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const number = numberIn(value);
    if (!direction || number === undefined || !isNumeric(field)) return;
    event.preventDefault();
    const step = field.type === "fraction" ? 0.01 : field.type === "real" && Math.abs(number) < 10 ? 0.1 : 1;
    onChange(textFor(field, within(field, number + direction * step * (event.shiftKey ? 10 : 1), step)));
  };
  const choose = (choice: string) => {
    setTyping(choice === otherNumber);
    onChange(choice === otherNumber ? textFor(field, within(field, 1, 1)) : choice);
  };

  if (field.type === "flag") {
    return (
      <div class="control">
        <input
          type="checkbox"
          role="switch"
          {...shared}
          checked={value === "true"}
          onChange={(event) => onChange(String(event.currentTarget.checked))}
        />
        {note}
      </div>
    );
  }
  return (
    <div class="control">
      {hasNames && (
        <select
          {...shared}
          value={unnamed ? otherNumber : value}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {usual === "" && <option value="">{field.required ? "Choose…" : "Automatic"}</option>}
          {field.names.map((name) => (
            <option value={name}>{titleOf(name)}</option>
          ))}
          {field.type !== "choice" && <option value={otherNumber}>Other…</option>}
        </select>
      )}
      {(!hasNames || unnamed) && (
        <input
          type="text"
          {...shared}
          inputMode={field.type !== "fraction" && (field.min ?? field.above ?? -1) >= 0 ? "decimal" : "text"}
          autocomplete="off"
          spellcheck={false}
          title={titleOf(field.takes)}
          placeholder={usual || (field.required ? "" : "auto")}
          value={text}
          onInput={(event) => onChange(event.currentTarget.value)}
          onKeyDown={stepByKey}
        />
      )}
      {scale && !hasNames && isNumeric(field) && (
        <Slider field={field} scale={scale} value={numberIn(value)} onChange={onChange} />
      )}
      {note}
    </div>
  );
}

function rangeOf(field: Field): string {
  const [min, above, max] = [field.min, field.above, field.max].map((bound) =>
    bound === null || Math.abs(bound) >= 1e6 ? undefined : textFor(field, bound),
  );
  if (field.names.length > 0) return "";
  if (min && max) return `${min} to ${max}`;
  return [min && `${min} or more`, above && `above ${above}`, max && `up to ${max}`]
    .filter(Boolean)
    .join(", ");
}

/** A field's name, range and help. */
export function FieldLabel({ field }: { field: Field }) {
  return (
    <div class="label">
      <b>{titleOf(field.name)}</b>
      <span class="range">{[field.unit, rangeOf(field)].filter(Boolean).join(", ")}</span>
      {field.help && <p>{field.help}</p>}
    </div>
  );
}
