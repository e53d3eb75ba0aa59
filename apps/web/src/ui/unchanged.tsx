import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

/** Leaves its children as they were drawn until `by` is another value. Charts are too slow to draw at each keystroke. */
export function Unchanged({ by, children }: { by: unknown; children: ComponentChildren }) {
  return useMemo(() => <>{children}</>, [by]);
}
