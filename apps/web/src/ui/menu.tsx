interface Props {
  label: string;
  actions: [words: string, act: () => void][];
}

/** A list of things to do, which shows only its label until it is opened. */
export function Menu({ label, actions }: Props) {
  const choose = (select: HTMLSelectElement) => {
    const [, act] = actions[select.selectedIndex - 1] ?? [];
    select.selectedIndex = 0;
    act?.();
  };
  return (
    <select class="menu" aria-label={label} onChange={(event) => choose(event.currentTarget)}>
      <option value="" hidden>
        {label}…
      </option>
      {actions.map(([words]) => (
        <option>{words}</option>
      ))}
    </select>
  );
}
