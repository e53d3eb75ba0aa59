// Enough arithmetic on typed values for sliders and suggestions. Only the server decides what is valid.

import type { Field } from "../api/types";
import { roundUp } from "../charts/binning";

export function isNumeric(field: Field): boolean {
  return field.type === "whole" || field.type === "real" || field.type === "fraction";
}

export function numberIn(text: string): number | undefined {
  const number = text.trim().endsWith("%") ? Number(text.trim().slice(0, -1)) / 100 : Number(text);
  return text.trim() !== "" && Number.isFinite(number) ? number : undefined;
}

export function textFor(field: Field, value: number): string {
  const tidy = (number: number) => String(Number(number.toPrecision(12)));
  return field.type === "fraction" ? `${tidy(100 * value)}%` : tidy(value);
}

/** A round step, of about this share of `size`. */
export function stepFor(field: Field, size: number, share: number): number {
  const step = roundUp((Math.abs(size) || 1) * share);
  return field.type === "whole" ? Math.max(1, step) : step;
}

/** `value` moved into the field's range. `step` is how far above a bound that is itself refused. */
export function within(field: Field, value: number, step: number): number {
  const least = field.min ?? (field.above === null ? -Infinity : field.above + step);
  const most = field.max ?? (field.type === "fraction" ? 1 : Infinity);
  return Math.min(Math.max(value, least), most);
}
