// The interactive page that `battlecalc serve` gives out.

import "./styles/base.css";
import "./styles/results.css";
import "./styles/shell.css";
import "./styles/form.css";

import { render } from "preact";

import { problemsOf, send } from "./api/client";
import type { Catalogue } from "./api/types";
import { ProblemList } from "./form/problems";
import { App } from "./shell/app";
import { restoreTheme } from "./shell/theme";

restoreTheme();
const root = document.body.appendChild(document.createElement("div"));
send("rulesets")
  .then((response) => response.json() as Promise<Catalogue>)
  .then(
    (catalogue) => render(<App catalogue={catalogue} />, root),
    (error: unknown) => render(<ProblemList problems={problemsOf(error)} stale={false} />, root),
  );
