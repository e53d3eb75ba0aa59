// A report file: one command's JSON, drawn by the page's own components.

import "./styles/base.css";
import "./styles/results.css";

import { render } from "preact";

import { BestResults } from "./results/best";
import { CompareResults, MechanicsResults } from "./results/compare";
import { FightResults } from "./results/fight";
import { MatrixResults } from "./results/matrix";
import { SolveResults, SweepResults } from "./results/sweep";
import type { Best, FightResult, Matrix, Mechanics, Solution, Table } from "./results/types";
import { Brand } from "./ui/brand";

type Report =
  | { command: "run" | "plan"; data: FightResult }
  | { command: "compare" | "mechanics"; data: Table | Mechanics }
  | { command: "best"; data: Best }
  | { command: "sweep"; data: Table }
  | { command: "solve"; data: Solution }
  | { command: "matrix"; data: Matrix };

function Results({ command, data }: Report) {
  switch (command) {
    case "run":
    case "plan":
      return <FightResults result={data} />;
    case "best":
      return <BestResults best={data} />;
    case "compare":
    case "mechanics":
      return "measures" in data ? <MechanicsResults mechanics={data} /> : <CompareResults table={data} />;
    case "sweep":
      return <SweepResults table={data} />;
    case "solve":
      return <SolveResults table={data} />;
    case "matrix":
      return <MatrixResults matrix={data} />;
  }
}

function titleOf({ data }: Report): string {
  if ("report" in data) return data.report.title;
  return "measures" in data ? data.measures.title : data.title;
}

const report = JSON.parse(document.getElementById("report")?.textContent ?? "") as Report;
document.title = `${titleOf(report)} · battlecalc`;
render(
  <main class="report results">
    <h1>
      {"game" in report.data && report.data.game}
      <Brand />
    </h1>
    <Results {...report} />
  </main>,
  document.body.appendChild(document.createElement("div")),
);
