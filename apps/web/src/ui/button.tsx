import { Icon, type IconName } from "./icon";

interface Props {
  label: string;
  icon?: IconName;
  /** Only the icon shows; the label is its tooltip and accessible name. */
  bare?: boolean;
  /** The one thing that most users will want to do next. */
  primary?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Button({ label, icon, bare, primary, disabled, onClick }: Props) {
  const naming = bare && { title: label, "aria-label": label };
  // A button that is truly disabled would drop the keyboard's focus.
  return (
    <button
      type="button"
      class={`button${bare ? " bare" : ""}${primary ? " primary" : ""}`}
      {...naming}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {icon && <Icon name={icon} />}
      {!bare && label}
    </button>
  );
}
