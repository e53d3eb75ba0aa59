import { useRef } from "preact/hooks";

import type { Field } from "../api/types";
import { roundUp } from "../charts/binning";
import { numberIn, stepFor, textFor, within } from "../state/numbers";

/** How far sliders reach, and the text that one of them last gave. */
export interface Scale {
  reach: number;
  dragged?: string;
}

/** One scale for these values, so that they can be compared. It fits what is typed, and holds still in a drag. */
export function useScale(field: Field, texts: string[]): Scale {
  const scale = useRef<Scale>({ reach: 0 }).current;
  const largest = Math.max(...texts.map((text) => Math.abs(numberIn(text) ?? 0)));
  if (largest > scale.reach || !texts.some((text) => text === scale.dragged)) {
    scale.reach = roundUp(Math.max(1.25 * largest, field.type === "fraction" ? 1 : 10));
  }
  return scale;
}

interface Props {
  field: Field;
  scale: Scale;
  value: number | undefined;
  onChange: (text: string) => void;
}

/** For the pointer alone: the arrow keys already step the field above it. */
export function Slider({ field, scale, value, onChange }: Props) {
  const max = field.max !== null && field.max <= 100 ? field.max : within(field, scale.reach, 0);
  const step = stepFor(field, max, 0.005);
  const min = within(field, (value ?? 0) < 0 ? -scale.reach : 0, step);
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
        scale.dragged = textFor(field, event.currentTarget.valueAsNumber);
        onChange(scale.dragged);
      }}
    />
  );
}
