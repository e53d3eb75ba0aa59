import { Icon, type IconName } from "./icon";

interface Props {
  label: string;
  icon?: IconName;
  /** Only the icon shows; the label is its tooltip and accessible name. */
  bare?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Button({ label, icon, bare, disabled, onClick }: Props) {
  const naming = bare ? { title: label, "aria-label": label, class: "button bare" } : { class: "button" };
  return (
    <button type="button" {...naming} disabled={disabled} onClick={onClick}>
      {icon && <Icon name={icon} />}
      {!bare && label}
    </button>
  );
}
