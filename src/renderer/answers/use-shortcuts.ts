import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useView } from '../view.ts';

const isInSight = (element: Element): boolean => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};

/** Ctrl or Command with a button's `data-key` presses it: in the row that has the focus, or with none, in the only request shown. */
export function useShortcuts(panel: RefObject<HTMLElement | null>): void {
  const { isMac } = useView();
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (event.isComposing || event.keyCode === 229) return;
      if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey || event.repeat) return;
      const row = document.activeElement?.closest('.row');
      const isOurs = row ? row.contains(panel.current) : document.querySelectorAll('.request').length === 1;
      // A layout in another script has its own letters on these keys.
      const key = /^[a-z\d]$/i.test(event.key)
        ? event.key.toLowerCase()
        : event.code.replace(/^(Key|Digit)/, '').toLowerCase();
      const buttons = [...(panel.current?.querySelectorAll<HTMLElement>('[data-key]') ?? [])];
      const button = buttons.find(({ dataset }) => dataset.key === key);
      // Where text is typed, Ctrl+Y is redo.
      if (!isOurs || !button || (key === 'y' && document.activeElement?.matches('.request input, textarea'))) return;
      event.preventDefault();
      if (!isInSight(button)) return;
      // Selecting the row holds the list, so that a second press cannot reach the request that would take its place.
      if (!row) button.closest('.row')?.querySelector<HTMLElement>('[data-stop]')?.focus({ focusVisible: true });
      button.click();
    };
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, [isMac]);
}

/** The attributes that give a button its shortcut. */
export function useShortcutProps(): (key: string) => Record<string, string> {
  const { isMac } = useView();
  return (key) => ({
    'data-key': key,
    'aria-keyshortcuts': `${isMac ? 'Meta' : 'Control'}+${key.toUpperCase()}`,
    title: `${isMac ? '⌘' : 'Ctrl+'}${key.toUpperCase()}`,
  });
}
