import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import type { Texts } from "../state/state";
import { FieldInput, isWide } from "./field-input";

interface Props {
  fields: Field[];
  /** The path and the name of the unit or record whose fields these are. */
  path: string;
  owner: string;
  values: Texts;
  usual: (field: Field) => string;
  onChange: (values: Texts) => void;
}

/** Fields side by side, each under its name. */
export function StatGrid({ fields, path, owner, values, usual, onChange }: Props) {
  if (fields.length === 0) return null;
  return (
    <div class="stats">
      {fields.map((field) => {
        // A switch is small, so its name takes a press too.
        const Stat = field.type === "flag" ? "label" : "div";
        return (
          <Stat
            key={field.name}
            class={`stat ${isWide(field) ? "whole-row" : `of-${field.type}`}`}
            title={field.help || titleOf(field.name)}
          >
            <span>
              {titleOf(field.name)}
              {isWide(field) && field.type === "list" && field.help && <small> · {field.help}</small>}
            </span>
            <FieldInput
              field={field}
              path={`${path}.${field.name}`}
              label={`${owner}: ${titleOf(field.name)}`}
              text={values[field.name]}
              usual={usual(field)}
              onChange={(text) => onChange({ ...values, [field.name]: text })}
            />
          </Stat>
        );
      })}
    </div>
  );
}
