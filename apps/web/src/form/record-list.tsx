import type { ComponentChildren } from "preact";

import type { Field, Game, RecordKind } from "../api/types";
import { titleOf } from "../results/words";
import { filledIn } from "../state/draft";
import { isMap, recordIn, recordText, type Written } from "../state/nested";
import { Button } from "../ui/button";
import { moved, replaced, without } from "../ui/lists";
import { More } from "./more";
import { mainFields, newRecord, ownFields, recordInWords } from "./records";
import { StatGrid } from "./stat-grid";
import { UnitPicker } from "./unit-picker";
import { hasRoom, type ListProps } from "./word-list";

interface KindProps {
  game: Game;
  kind: RecordKind;
}

interface RecordProps extends KindProps {
  path: string;
  label: string;
  text: string;
  onChange: (text: string) => void;
}

const nounOf = ({ name }: RecordKind) => titleOf(name).toLowerCase();

/** An option of a field such as "Attack stat" says little without that name. */
const telling = (fields: Field[]) =>
  fields.filter(({ name, type }) => type !== "choice" || !name.includes("_"));

function tableChoices({ game, kind }: KindProps, pick: (text: string) => void) {
  return kind.table.map(({ id, name, values }) => ({
    ...{ id, name: titleOf(name) },
    detail: recordInWords(telling(mainFields(game, kind)), values),
    pick: () => pick(id),
  }));
}

/** One of a table's is a line that opens. One that is written out has its main fields on show. */
function RecordRow({
  game,
  kind,
  path,
  label,
  text,
  onChange,
  children,
}: RecordProps & { children: ComponentChildren }) {
  const { base, values } = recordIn(kind, text);
  const fields = ownFields(kind);
  const main = mainFields(game, kind);
  const rest = base ? fields : fields.filter((field) => !main.includes(field));
  const write = (next: Written["values"]) => onChange(recordText(kind, { base, values: next }));
  const grid = (shown: Field[]) => (
    <StatGrid
      {...{ fields: shown, path, owner: label, values }}
      usual={(field) => base?.values[field.name] ?? field.default ?? ""}
      onChange={write}
    />
  );
  const isNamed = !fields.some(({ name }) => name === "name");
  return (
    <li class="record">
      <div class="unit-head">
        {base || !isNamed ? (
          <b>{titleOf(values.name ?? base?.name ?? kind.name)}</b>
        ) : (
          <input
            type="text"
            aria-label={`${label}: Name`}
            autocomplete="off"
            placeholder={titleOf(kind.name)}
            value={values.name ?? ""}
            onInput={(event) => write({ ...values, name: event.currentTarget.value })}
          />
        )}
        {children}
      </div>
      {!base && grid(main)}
      <More
        label={(base && recordInWords(telling(main), { ...base.values, ...filledIn(values) })) || undefined}
        {...{ fields: rest, owners: [path], entries: [values] }}
        lazy
        show={grid}
      />
    </li>
  );
}

/** A row for each record, and a way to add one from the game's table or of the user's own. */
export function RecordList(props: ListProps & KindProps) {
  const { game, kind, field, path, label, items, onChange } = props;
  const add = (text: string) => onChange([...items, text]);
  const addOwn = (name: string) => add(recordText(kind, newRecord(kind, name)));
  return (
    <div class="records">
      {items.length > 0 && (
        <ol>
          {items.map((text, at) => (
            <RecordRow
              {...{ game, kind, text, path: `${path}.${at + 1}`, label: `${label} ${at + 1}` }}
              onChange={(next) => onChange(replaced(items, at, next))}
            >
              {at > 0 && (
                <Button
                  label={`Move ${label} ${at + 1} earlier`}
                  icon="up"
                  bare
                  onClick={() => onChange(moved(items, at, at - 1))}
                />
              )}
              <Button
                label={`Remove ${label} ${at + 1}`}
                icon="remove"
                bare
                onClick={() => onChange(without(items, at))}
              />
            </RecordRow>
          ))}
        </ol>
      )}
      {hasRoom(props) &&
        (kind.table.length > 0 ? (
          <UnitPicker
            label={`${label}: Add`}
            hint={`Add ${nounOf(kind)}`}
            choices={() =>
              tableChoices(props, add).filter(({ id }) => !field.distinct || !items.includes(id))
            }
            otherwise={(name) => ({
              name: name ? `New ${nounOf(kind)}: ${name}` : `A new ${nounOf(kind)}`,
              detail: "With values of your own",
              pick: () => addOwn(name),
            })}
          />
        ) : (
          <Button label={`Add ${nounOf(kind)}`} icon="add" onClick={() => addOwn("")} />
        ))}
    </div>
  );
}

/** A stat that is one record, or none. */
export function OneRecord(props: RecordProps) {
  const { kind, label, text, onChange } = props;
  const addOwn = (name: string) => onChange(recordText(kind, newRecord(kind, name)));
  if (isMap(text)) {
    return (
      <div class="records">
        <ol>
          <RecordRow {...props}>
            <Button label={`Remove ${label}`} icon="remove" bare onClick={() => onChange("none")} />
          </RecordRow>
        </ol>
      </div>
    );
  }
  return (
    <UnitPicker
      label={label}
      hint="Choose"
      current={titleOf(recordIn(kind, text).base?.name ?? text)}
      choices={() => [
        ...tableChoices(props, onChange),
        { name: "None", detail: "", pick: () => onChange("none") },
      ]}
      otherwise={(name) => ({
        name: name ? `New ${nounOf(kind)}: ${name}` : `A new ${nounOf(kind)}`,
        detail: "With values of your own",
        pick: () => addOwn(name),
      })}
    />
  );
}
