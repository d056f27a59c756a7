import type { PromptBox } from '../../auto-resume/resumer.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: styles are what it reads
const STYLE = /\x1b(?:\[[0-9;:]*m|\(B|\][^\x07\x1b]*(?:\x07|\x1b\\))/g;
const COLOUR = /\b[345]8;(5;\d+|2;\d+;\d+;\d+)/g;
/** A suggestion is dim, but for a first letter under the cursor. U+E000 stands for the start of dim text. */
const SUGGESTION = /^[❯>]\s.?\ue000/u;
const RULE = /^─{8,}(?: .* ─+)?$/;
const BUSY = /esc to interrupt|enter to (confirm|select)/i;
/** More than this below the box means that it is only text in the conversation, or that a list is open. */
const FOOTER_LINES = 8;

const startsDim = (style: string): boolean => /^.\[([\d:]*;)*2[;m]/.test(style.replace(COLOUR, ''));

/** Claude Code's input box is a line that starts with the prompt sign, between the last two rules. */
export function promptOn(screen: string): PromptBox | null {
  const styled = screen.split(/\r?\n/);
  const lines = styled.map((line) => line.replace(STYLE, '').trimEnd());
  const bottom = lines.findLastIndex((line) => RULE.test(line));
  const top = lines.findLastIndex((line, index) => index < bottom && RULE.test(line));
  const box = lines.slice(top + 1, bottom);
  const footer = lines.slice(bottom + 1).filter(Boolean);
  if (top < 0 || !/^[❯>](\s|$)/.test(box[0] ?? '')) return null;
  if (footer.length > FOOTER_LINES || footer.some((line) => BUSY.test(line) || /^\S|^\s*❯/.test(line))) return null;
  const marked = (styled[top + 1] ?? '').replace(STYLE, (style) => (startsDim(style) ? '\ue000' : ''));
  return {
    draft: box.length === 1 && SUGGESTION.test(marked) ? '' : box.join('\n').slice(1).trim(),
    withoutApprovals: footer.some((line) => /bypass(ing)? permissions/i.test(line)),
  };
}

const MENU_ROW = /^\s*(?:❯\s*)?\d\.\s/;
/** The menu and the lines that explain its rows are never longer than this. */
const MENU_LINES = 14;

/** The menu that opens at a usage limit, at the foot of the screen. The same words higher up are only conversation. */
export function showsLimitMenu(screen: string): boolean {
  const foot = screen
    .split(/\r?\n/)
    .map((line) => line.replace(STYLE, '').trim())
    .filter(Boolean)
    .slice(-MENU_LINES);
  const title = foot.lastIndexOf('What do you want to do?');
  const rows = foot.slice(title + 1).filter((line) => MENU_ROW.test(line));
  const hasEscape = /esc to cancel$/i.test(foot.at(-1) ?? '');
  return (
    title >= 0 && hasEscape && rows.some((row) => /Stop and wait/.test(row)) && rows.some((row) => row.startsWith('❯'))
  );
}
