import { attempt } from "../state/storage";
import { Button } from "../ui/button";

const key = "battlecalc-theme";
const root = document.documentElement;

export function restoreTheme(): void {
  root.dataset.theme = attempt(() => localStorage.getItem(key)) ?? "system";
}

function toggle(): void {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  const theme = root.dataset.theme === other ? "system" : other;
  root.dataset.theme = theme;
  attempt(() => localStorage.setItem(key, theme));
}

export function ThemeButton() {
  return <Button label="Switch between light and dark" icon="theme" bare onClick={toggle} />;
}
