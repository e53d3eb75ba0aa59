import { useRef } from "preact/hooks";

import type { Field } from "../api/types";
import { roundUp } from "../charts/binning";
import { stepFor, textFor, within } from "../state/numbers";

interface Props {
  field: Field;
  value: number | undefined;
  onChange: (text: string) => void;
}

/** For the pointer alone: the arrow keys already step the field above it. */
export function Slider({ field, value, onChange }: Props) {
  // The scale fits what was typed, and holds still while the slider itself moves.
  const scale = useRef({ dragged: "", reach: 10 });
  if (value !== undefined && textFor(field, value) !== scale.current.dragged) {
    scale.current.reach = roundUp(Math.max(1.5 * Math.abs(value), field.type === "fraction" ? 1 : 10));
  }
  const { reach } = scale.current;
  const max = field.max !== null && field.max <= 100 ? field.max : within(field, reach, 0);
  const step = stepFor(field, max, 0.005);
  const min = within(field, (value ?? 0) < 0 ? -reach : 0, step);
  const share = max > min ? ((value ?? min) - min) / (max - min) : 0;
  return (
    <input
      type="range"
      tabIndex={-1}
      aria-hidden="true"
      {...{ min, max, step }}
      value={value ?? min}
      style={{ "--filled": `${100 * share}%` }}
      onInput={(event) => {
        scale.current.dragged = textFor(field, event.currentTarget.valueAsNumber);
        onChange(scale.current.dragged);
      }}
    />
  );
}
