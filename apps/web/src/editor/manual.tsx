import { useLayoutEffect, useRef } from "preact/hooks";

import { Button } from "../ui/button";
import { chapters } from "./chapters";

interface Props {
  /** A chapter's file, and perhaps `/` and an anchor in it. It is an object so that one link can be followed twice. */
  page: { address: string };
  /** Undefined closes it. */
  onChange: (address: string | undefined) => void;
  /** Starts a game from one of the examples. */
  onTry: (text: string) => void;
}

/** A chapter's contents, and then its text, in which a link to a page that is not here is only words. */
function laidOut(file: string, html: string): Node[] {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const link of body.querySelectorAll("a")) {
    const [target, anchor = ""] = (link.getAttribute("href") ?? "").split("#");
    const chapter = chapters.find((each) => `${each.file}.md` === (target || `${file}.md`));
    if (chapter) link.href = `#${chapter.file}/${anchor}`;
    else link.replaceWith(...link.childNodes);
  }
  const contents = Object.assign(document.createElement("nav"), { ariaLabel: "Contents" });
  for (const heading of body.querySelectorAll<HTMLElement>("h2, h3")) {
    const { textContent } = heading;
    heading.dataset.anchor = textContent
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-");
    contents.append(
      Object.assign(document.createElement("a"), { textContent, href: `#${file}/${heading.dataset.anchor}` }),
    );
  }
  body.querySelector("h1")?.after(contents);
  for (const code of body.querySelectorAll(".language-yaml")) {
    const isGame = /^(stats|extends):/m.test(code.textContent) && !/^extends: *\./m.test(code.textContent);
    if (isGame)
      code.parentElement?.after(
        Object.assign(document.createElement("button"), {
          className: "button",
          textContent: "Try this game",
        }),
      );
  }
  return [...body.childNodes];
}

/** The manual, under the editor. Both it and the answer stay in sight. */
export function Manual({ page, onChange, onTry }: Props) {
  const [file = "", anchor] = page.address.split("/");
  const chapter = chapters.find((each) => each.file === file);
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => article.current?.replaceChildren(...laidOut(file, chapter?.html ?? "")), [file]);
  useLayoutEffect(() => {
    const heading = [...(article.current?.querySelectorAll<HTMLElement>("[data-anchor]") ?? [])].find(
      ({ dataset }) => dataset.anchor === anchor,
    );
    article.current?.scrollTo(0, heading?.offsetTop ?? 0);
    article.current?.focus({ preventScroll: true });
    article.current?.scrollIntoView({ block: "nearest" });
  }, [page]);

  const follow = (event: MouseEvent) => {
    const pressed = (event.target as Element).closest("a, button");
    if (!pressed) return;
    event.preventDefault();
    if (pressed instanceof HTMLAnchorElement) onChange(pressed.hash.slice(1));
    else onTry(pressed.previousElementSibling?.textContent ?? "");
  };
  return (
    <section
      class="manual"
      aria-label="Guide"
      onKeyDown={({ key }) => key === "Escape" && onChange(undefined)}
    >
      <header class="row">
        <select aria-label="Chapter" value={file} onChange={(event) => onChange(event.currentTarget.value)}>
          {chapters.map((each) => (
            <option value={each.file}>{each.title}</option>
          ))}
        </select>
        <div class="row">
          <Button label="Contents" icon="up" onClick={() => onChange(file)} />
          <Button label="Close the guide" icon="remove" bare onClick={() => onChange(undefined)} />
        </div>
      </header>
      <article ref={article} tabIndex={0} aria-label={chapter?.title} onClick={follow} />
    </section>
  );
}
