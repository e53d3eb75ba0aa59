const paths = {
  add: "M8 3v10M3 8h10",
  back: "M10 3L5 8l5 5",
  book: "M8 4v9M8 4C7 3 5 2.7 2.5 3v9c2.5-.3 4.5 0 5.5 1c1-1 3-1.3 5.5-1V3C11 2.7 9 3 8 4",
  clear: "M3 4.5h10M6.5 4.5V3h3v1.5M4.5 4.5L5 13h6l.5-8.5M7 7v3.5M9 7v3.5",
  copy: "M6 6h7v7H6zM10 6V3H3v7h3",
  down: "M8 3v10M4 9l4 4 4-4",
  download: "M8 2v8M5 7l3 3 3-3M3 13h10",
  edit: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  forward: "M6 3l5 5-5 5",
  less: "M3 8h10",
  link: "M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1",
  open: "M8 10V2M5 5l3-3 3 3M3 13h10",
  pause: "M5.5 3v10M10.5 3v10",
  play: "M5 3l8 5-8 5z",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  remove: "M4 4l8 8M12 4l-8 8",
  reset: "M3 8a5 5 0 1 0 1.5-3.5L3 6M3 3v3h3",
  swap: "M3 5.5h10l-2.5-2.5M13 10.5H3L5.5 13",
  theme: "M13.5 9.5a5.8 5.8 0 1 1-7-7a4.9 4.9 0 0 0 7 7z",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  up: "M8 13V3M4 7l4-4 4 4",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
