// A report file: one command's JSON, drawn by the page's own components.

import "./styles/base.css";
import "./styles/results.css";

import { render } from "preact";

import { CompareResults, MechanicsResults } from "./results/compare";
import { FightResults } from "./results/fight";
import { MatrixResults } from "./results/matrix";
import { SolveResults, SweepResults } from "./results/sweep";
import type { FightResult, Matrix, Mechanics, Table } from "./results/types";
import { Brand } from "./ui/brand";

type Report =
  | { command: "run" | "plan"; data: FightResult }
  | { command: "compare"; data: Table | Mechanics }
  | { command: "sweep" | "solve"; data: Table }
  | { command: "matrix"; data: Matrix };

/** More than this would stall a browser. */
const maxRows = 50_000;

function drawable<T extends Table>(table: T): T {
  if (table.rows.length <= maxRows) return table;
  const title = `${table.title} (the first ${maxRows} of ${table.rows.length} rows; CSV gives them all)`;
  return { ...table, title, rows: table.rows.slice(0, maxRows) };
}

function Results({ command, data }: Report) {
  switch (command) {
    case "run":
    case "plan":
      return <FightResults result={data} />;
    case "compare":
      return "measures" in data ? <MechanicsResults mechanics={data} /> : <CompareResults table={data} />;
    case "sweep":
      return <SweepResults table={drawable(data)} />;
    case "solve":
      return <SolveResults table={data} />;
    case "matrix":
      return <MatrixResults matrix={drawable(data)} />;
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
      <Brand />
    </h1>
    <Results {...report} />
  </main>,
  document.body.appendChild(document.createElement("div")),
);
