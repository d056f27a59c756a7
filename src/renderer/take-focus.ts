/** A `ref` for what replaces the control that had the focus, so that the keyboard does not lose its place. */
export const takeFocus = (element: HTMLElement | null): void => element?.focus();
