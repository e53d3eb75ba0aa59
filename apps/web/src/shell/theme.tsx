import { Button } from "../ui/button";

const key = "battlecalc-theme";
const root = document.documentElement;

/** A browser may refuse storage, and then the choice lasts only as long as the page. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function restoreTheme(): void {
  root.dataset.theme = storage()?.getItem(key) ?? "system";
}

function toggle(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  root.dataset.theme = root.dataset.theme === other ? "system" : other;
  storage()?.setItem(key, root.dataset.theme);
}

export function ThemeButton() {
  return <Button label="Switch between light and dark" icon="theme" bare onClick={toggle} />;
}
