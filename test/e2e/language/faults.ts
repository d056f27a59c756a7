/** Runs in a page: every text that it shows, or gives to a screen reader or a tooltip. */
export function textsOfPage(): string[] {
  const texts = [document.title];
  for (const element of document.body.querySelectorAll('*')) {
    for (const name of ['aria-label', 'aria-description', 'aria-valuetext', 'title', 'placeholder', 'alt'])
      texts.push(element.getAttribute(name) ?? '');
    // A command is the same in every language.
    if (element.closest('code, .command-text')) continue;
    for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
  }
  return texts;
}

/** Runs in a page: each text in that script which is clipped, or spills out of its box or the window. */
export function cutTextsOfPage(script: string): string[] {
  const ours = new RegExp(`\\p{Script=${script}}+`, 'gu');
  const cut = new Set<string>();

  /** The first box around a text that does not hold it. Text may leave a box that scrolls, or that it floats over. */
  function tooSmall(text: DOMRect, element: Element | null, scrolls = false, floats = false): Element | null {
    if (!element) return text.left < 0 || text.right > innerWidth + 1 ? document.body : null;
    const { display, overflowY, position } = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const clips = /hidden|clip/.test(overflowY);
    const middle = (text.top + text.bottom) / 2;
    const isTooWide = text.left < box.left - 1 || text.right > box.right + 1;
    const isTooTall = middle < box.top + 4 || middle > box.bottom - 4;
    if (display !== 'inline' && display !== 'contents') {
      if (isTooWide && (!floats || overflowY !== 'visible')) return element;
      if (isTooTall && !scrolls && (clips || element.matches('button, label'))) return element;
    }
    return tooSmall(
      text,
      element.parentElement,
      scrolls || /auto|scroll/.test(overflowY),
      floats || position === 'absolute',
    );
  }

  const pen = document.createElement('canvas').getContext('2d');
  for (const element of document.body.querySelectorAll('*')) {
    if (element.closest('.for-readers') || !element.checkVisibility({ visibilityProperty: true })) continue;
    if (element instanceof HTMLInputElement && element.placeholder.match(ours)) {
      const { font, paddingLeft, paddingRight } = getComputedStyle(element);
      pen.font = font;
      const room = element.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
      if (pen.measureText(element.placeholder).width > room + 1) cut.add(`placeholder: ${element.placeholder}`);
    }
    for (const node of element.childNodes) {
      if (!(node instanceof Text)) continue;
      for (const { 0: word, index } of node.data.matchAll(ours)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        for (const rect of range.getClientRects()) {
          const box = tooSmall(rect, element);
          if (box) cut.add(`${box.className || box.localName}: ${node.data}`);
        }
      }
    }
  }
  return [...cut];
}

/** Names, paths and keys, which no language changes. */
const NEVER_TRANSLATED =
  /(claude-sonnet|gpt)-[\d-]+|Agent Island|Claude( Code)?|Codex|Copilot( CLI)?|Gemini( CLI)?|OpenCode|\bpi\b|\b(Bash|SSH|WSL|ntfy|English)\b|https:\S+|user@server|[~/][\w./-]*\/\S*|\b(Ctrl|Control|Alt|Shift)\+\S+/gi;

export const englishIn = (texts: string[]): string[] =>
  [...new Set(texts)].filter((text) => /[a-z]/i.test(text.replace(NEVER_TRANSLATED, '')));
