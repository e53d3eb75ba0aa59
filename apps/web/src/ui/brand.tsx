export function Brand() {
  return (
    <span class="brand">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <rect x="2" y="16" width="8" height="14" rx="2" fill="var(--attacker)" />
        <rect x="12" y="2" width="8" height="28" rx="2" fill="var(--attacker)" />
        <rect x="22" y="11" width="8" height="19" rx="2" fill="var(--defender)" />
      </svg>
      <span>battlecalc</span>
    </span>
  );
}
