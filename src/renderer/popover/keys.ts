const all = (selector: string, within: ParentNode | null | undefined = document): HTMLElement[] => [
  ...(within?.querySelectorAll<HTMLElement>(selector) ?? []),
];

/** From nowhere, forward goes to the first and backward to the last. */
function step(stops: HTMLElement[], from: Element | null | undefined, by: number): void {
  const index = stops.indexOf(from as HTMLElement);
  stops.at(index < 0 ? Math.min(by, 0) : (index + by) % stops.length)?.focus();
}

/** Up and down move between rows, left and right among a row's buttons. */
export function handleKey(event: KeyboardEvent): void {
  const focused = document.activeElement;
  const row = focused?.closest('.row') ?? null;
  const stops = all('[data-stop]');
  const stop = row?.querySelector('[data-stop]') ?? focused;
  const moves: Record<string, (() => unknown) | undefined> = {
    ArrowDown: () => step(stops, stop, 1),
    ArrowUp: () => step(stops, stop, -1),
    ArrowRight: () => step(all('button', row), focused, 1),
    ArrowLeft: () => step(all('button', row), focused, -1),
    Home: () => step(stops, null, 1),
    End: () => step(stops, null, -1),
    Enter: focused === document.body ? () => stops[0]?.click() : undefined,
    Escape: () => window.bridge.send({ type: 'close-popover' }),
    ',':
      event.metaKey || event.ctrlKey ? () => window.bridge.send({ type: 'open-window', page: 'settings' }) : undefined,
  };
  const move = moves[event.key];
  // A group of radio buttons has its own use for the arrows.
  if (!move || (event.key.startsWith('Arrow') && focused?.matches('[type=radio]'))) return;
  event.preventDefault();
  move();
}
