import "./styles/base.css";
import "./styles/results.css";
import "./styles/shell.css";
import "./styles/form.css";
import "./styles/controls.css";
import "./styles/editor.css";
import "./styles/games.css";

import { render } from "preact";

import { ask, connect, problemsOf } from "./api/client";
import type { Transport } from "./api/transport";
import type { Catalogue } from "./api/types";
import { ProblemList } from "./form/problems";
import { App } from "./shell/app";
import { restoreTheme } from "./shell/theme";

/** Draws the interactive page, whose requests all go by `transport`. With `games`, it need not wait to list them. */
export function start(transport: Transport, games?: Catalogue): void {
  connect(transport);
  restoreTheme();
  const root = document.body.appendChild(document.createElement("div"));
  (games ? Promise.resolve(games) : ask<Catalogue>({ route: "rulesets", body: {} })).then(
    (catalogue) => render(<App catalogue={catalogue} />, root),
    (error: unknown) =>
      render(<ProblemList problems={problemsOf(error)} retry={() => location.reload()} />, root),
  );
}
