import { useEffect, useState } from "preact/hooks";

import { problemsOf } from "../api/client";
import { ProblemList } from "../form/problems";
import type { PanelProps, RulesetPanel } from "./ruleset-panel";

let Panel: typeof RulesetPanel | undefined;

/** The editor and its manual are half of the page's script, so the static site fetches them at their first use. */
export function LazyRulesetPanel(props: PanelProps) {
  const [state, setState] = useState<"loaded" | "failed">();
  useEffect(() => {
    import("./ruleset-panel").then(
      (module) => {
        Panel = module.RulesetPanel;
        setState("loaded");
      },
      () => setState("failed"),
    );
  }, []);
  if (Panel) return <Panel {...props} />;
  if (!state) return <p class="card muted">Opening the editor…</p>;
  return <ProblemList problems={problemsOf("The editor did not load.")} retry={() => location.reload()} />;
}
