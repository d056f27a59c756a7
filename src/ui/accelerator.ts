interface KeyPress {
  code: string;
  key: string;
  ctrlKey: boolean;
  altKey: boolean;
  shiftKey: boolean;
  metaKey: boolean;
}

const MAC_SYMBOLS: Record<string, string> = { Control: '⌃', Alt: '⌥', Shift: '⇧', Super: '⌘' };

/** A key press as an Electron accelerator. Null while it is incomplete, or would take a key that types. */
export function acceleratorOf(press: KeyPress): string | null {
  const byPosition = /^(?:Key|Digit|Arrow)?([A-Z0-9]|F\d{1,2}|Space|Up|Down|Left|Right)$/.exec(press.code)?.[1];
  // The layout's own letter, unless Option or another script has turned it into something else.
  const key = /^[a-z]$/i.test(press.key) ? press.key.toUpperCase() : byPosition;
  if (!key || !(press.ctrlKey || press.altKey || press.metaKey || /^F\d/.test(key))) return null;
  return [press.ctrlKey && 'Control', press.altKey && 'Alt', press.shiftKey && 'Shift', press.metaKey && 'Super', key]
    .filter(Boolean)
    .join('+');
}

export const describeAccelerator = (accelerator: string, isMac: boolean): string =>
  isMac
    ? accelerator
        .split('+')
        .map((key) => MAC_SYMBOLS[key] ?? key)
        .join('')
    : accelerator.replace('Control', 'Ctrl').replaceAll('+', ' + ');
