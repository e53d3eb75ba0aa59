import type { Catalogue, Problem } from "../api/types";
import { Button } from "../ui/button";
import { download } from "../ui/files";
import { OpenButton } from "../ui/open-button";
import { CodeEditor } from "./code-editor";

interface Props {
  catalogue: Catalogue;
  name: string;
  source: string;
  problems: Problem[];
  onEdit: (source: string) => void;
  /** Another ruleset altogether, which the present fight no longer suits. */
  onReplace: (source: string) => void;
  onError: (error: unknown, about: string) => void;
}

function variantOf(base: string): string {
  return `name: my-${base}
extends: ${base}

# What you write here replaces that part of ${base}. The rest stays.
crit: {policy: multiplier, chance: 10%, factor: 2}
`;
}

export function RulesetEditor({ catalogue, name, source, problems, onEdit, onReplace, onError }: Props) {
  const startFrom = (select: HTMLSelectElement) => {
    onReplace(select.value === " " ? catalogue.starter : variantOf(select.value));
    select.value = "";
  };
  return (
    <section class="card editor" aria-label="Ruleset editor">
      <div class="row">
        <select aria-label="Start from" onChange={(event) => startFrom(event.currentTarget)}>
          <option value="" hidden>
            Start from…
          </option>
          <option value=" ">The starter</option>
          {catalogue.rulesets
            .filter(({ duel }) => duel)
            .map((base) => (
              <option value={base.name}>A variant of {base.name}</option>
            ))}
        </select>
        <OpenButton label="Open ruleset" accept=".yaml,.yml,.json" onOpen={onReplace} onError={onError} />
        <Button label="Save ruleset" icon="download" onClick={() => download(name, "yaml", source)} />
      </div>
      <CodeEditor text={source} problems={problems} onChange={onEdit} />
    </section>
  );
}
