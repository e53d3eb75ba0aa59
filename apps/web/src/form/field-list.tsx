import type { Field } from "../api/types";
import { titleOf } from "../results/words";
import type { Texts } from "../state/state";
import { FieldInput, FieldLabel, isWide } from "./field-input";
import { useScale } from "./slider";

interface Props {
  owner: string;
  values: Texts;
  slider?: boolean;
  onChange: (values: Texts) => void;
}

function FieldRow({ field, owner, values, slider, onChange }: Props & { field: Field }) {
  const usual = field.default ?? "";
  const scale = useScale(field, [values[field.name] || usual]);
  return (
    <div class={isWide(field) ? "rule-row whole-row" : "rule-row"}>
      <FieldLabel field={field} />
      <FieldInput
        field={field}
        path={`${owner}.${field.name}`}
        label={titleOf(field.name)}
        text={values[field.name]}
        usual={usual}
        scale={slider ? scale : undefined}
        onChange={(text) => onChange({ ...values, [field.name]: text })}
      />
    </div>
  );
}

/** Fields that belong to neither side, each beside its label. */
export function FieldList({ fields, ...rest }: Props & { fields: Field[] }) {
  return (
    <>
      {fields.map((field) => (
        <FieldRow key={field.name} field={field} {...rest} />
      ))}
    </>
  );
}
