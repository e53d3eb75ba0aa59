import type { Swatch } from "./style";

const margin = 16;
const lineHeight = 22;

function element(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** A chart as an SVG file that needs no style sheet: with its title, legend and the present colours. */
export function standaloneSvg(plot: SVGSVGElement, title: string, legend: Swatch[]): string {
  const top = margin + lineHeight + 8;
  const bottom = top + plot.height.baseVal.value;
  const file = element("svg", {
    width: plot.width.baseVal.value + 2 * margin,
    height: bottom + legend.length * lineHeight + margin,
    color: "var(--text)",
    fill: "var(--text)",
    "font-family": "sans-serif",
    "font-size": 12,
  });
  const body = element("g", { transform: `translate(${margin} ${top})` });
  body.append(plot.cloneNode(true));
  file.append(
    element("rect", { width: "100%", height: "100%", fill: "var(--surface)" }),
    element("text", { x: margin, y: margin + 14, "font-size": 15, "font-weight": 600 }, title),
    body,
    ...legend.flatMap(({ label, colour, opacity = 1 }, index) => {
      const y = bottom + 8 + index * lineHeight;
      return [
        element("rect", { x: margin, y, width: 12, height: 12, rx: 3, fill: colour, opacity }),
        element("text", { x: margin + 18, y: y + 10 }, label),
      ];
    }),
  );

  // A theme colour is known only once something uses it.
  const resolved = new Map<string, string>();
  const resolve = (value: string) => {
    if (!resolved.has(value)) {
      const probe = plot.appendChild(element("g", { style: `color: ${value}` }));
      resolved.set(value, getComputedStyle(probe).color);
      probe.remove();
    }
    return resolved.get(value) ?? value;
  };
  for (const part of [file, ...file.querySelectorAll("*")]) {
    for (const attribute of part.attributes) {
      if (/^var\(--[a-z-]+\)$/.test(attribute.value)) attribute.value = resolve(attribute.value);
    }
  }
  return new XMLSerializer().serializeToString(file);
}
