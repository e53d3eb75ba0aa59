import { useContext, useState } from "preact/hooks";

import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import { isNested, itemsIn, kindOf, listText } from "../state/nested";
import { isNumeric, numberIn, textFor, within } from "../state/numbers";
import { Button } from "../ui/button";
import { GameOfForm } from "./game";
import { useMistake } from "./problems";
import { OneRecord, RecordList } from "./record-list";
import { type Scale, Slider } from "./slider";
import { StatusList } from "./status-list";
import { WordList } from "./word-list";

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

/** A number is typed anew more often than it is edited, and a finger cannot easily select it. */
function selectIfShort(box: HTMLInputElement): void {
  if (box.value.length <= 6) box.select();
}

/** Other lists, such as those of numbers, are quicker to type. */
const hasItemsToPick = ({ item }: Field) => ["choice", "word", "text", "record"].includes(item?.type ?? "");

/** Whether its control needs a whole row. */
export const isWide = (field: Field) =>
  hasItemsToPick(field) || (field.name === "status" && field.type === "text");

/** The control that suits a field, with any mistake beneath it. */
export function FieldInput(props: Props) {
  const { field, path, label, text = "", usual, onChange } = props;
  const game = useContext(GameOfForm);
  const { note } = useMistake(path);
  const isStatus = field === game?.status;
  if (!game || !(isStatus || hasItemsToPick(field) || field.record)) return <PlainInput {...props} />;

  const kind = kindOf(game, field);
  const write = (next: string) => onChange(next === usual ? "" : next);
  const one = { game, path, label, text: text || usual, onChange: write };
  const list = {
    ...{ field, path, label, items: itemsIn(text || usual) },
    onChange: (items: string[]) => write(listText(field.item ?? field, items)),
  };
  // A default that is a formula is unknown here, and what is picked takes its place.
  const isAutomatic = isNested(field) && !field.required && usual === "";
  return (
    <div class="control" role="group" aria-label={label} data-path={path}>
      {isStatus && <StatusList {...one} />}
      {kind &&
        (field.item ? <RecordList {...{ game, kind, ...list }} /> : <OneRecord kind={kind} {...one} />)}
      {!kind && field.item && <WordList {...list} />}
      {isAutomatic && !text && <p class="muted small">Automatic, until you give your own</p>}
      {isAutomatic && text && <Button label="Make it automatic" icon="reset" onClick={() => onChange("")} />}
      {note}
    </div>
  );
}

function PlainInput({ field, path, label, text = "", usual, scale, onChange }: Props) {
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

  // A switch cannot show that the ruleset works the value out.
  if (field.type === "flag" && usual === "" && !field.required) {
    return (
      <div class="control">
        <select {...shared} value={text} onChange={(event) => onChange(event.currentTarget.value)}>
          <option value="">Automatic</option>
          <option value="true">Yes</option>
          <option value="false">No</option>
        </select>
        {note}
      </div>
    );
  }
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
          inputMode={
            field.type !== "fraction" && !field.item && (field.min ?? field.above ?? -1) >= 0
              ? "decimal"
              : "text"
          }
          autocomplete="off"
          spellcheck={false}
          title={titleOf(field.takes)}
          placeholder={usual === "[]" ? "none" : usual || (field.required ? "" : "auto")}
          value={text}
          onInput={(event) => onChange(event.currentTarget.value)}
          onFocus={(event) => selectIfShort(event.currentTarget)}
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
  if (field.names.length > 0 || (field.item && !max)) return "";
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
