import * as Plot from "@observablehq/plot";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Button } from "../ui/button";
import { download } from "../ui/files";
import { standaloneSvg } from "./standalone";
import type { Drawing } from "./style";

interface Props {
  title: string;
  note?: string;
  drawing: Drawing;
}

/** Draws at the width that it is given, with a title, a legend and a way to download it. */
export function Chart({ title, note, drawing }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const legend = drawing.legend ?? [];

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const style = { fontSize: "12px", fontFamily: "inherit", overflow: "visible" };
    const plot = Plot.plot({ width, style, ...drawing.options(width) });
    plot.setAttribute("aria-hidden", "true");
    frame.current?.replaceChildren(plot);
  }, [drawing, width]);

  const save = () => {
    const plot = frame.current?.querySelector("svg");
    if (plot) download(title, "svg", standaloneSvg(plot, title, legend));
  };

  return (
    <figure class="chart">
      <figcaption>
        <h3>{title}</h3>
        {note && <span class="muted">{note}</span>}
        <Button label={`Download chart: ${title}`} icon="download" bare onClick={save} />
      </figcaption>
      <div class="plot" role="img" aria-label={note ? `${title}: ${note}` : title} ref={frame} />
      {legend.length > 0 && (
        <ul class="legend">
          {legend.map(({ label, colour, opacity }) => (
            <li>
              <i style={{ background: colour, opacity }} />
              {label}
            </li>
          ))}
        </ul>
      )}
    </figure>
  );
}
