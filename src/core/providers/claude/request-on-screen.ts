import type { Question } from '../../snapshot.ts';
import type { Asked } from '../../state/events.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: a pane gives its styles and links as escape sequences
const STYLES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g;
const TOP_RULE = /^\s*─{10,}$/;
const INNER_RULE = /^\s*╌{10,}$/;
const OPTION = /^\s*(?:❯\s+)?\d+\.\s+(.*)$/;
const SELECTED = /^\s*❯\s+\d+\.\s/;
const OWN_OPTION = /^(Type something|Chat about this)/;

function withoutIndent(lines: string[]): string {
  const indent = Math.min(...lines.filter(Boolean).map((line) => line.search(/\S/)));
  return lines
    .map((line) => line.slice(indent))
    .join('\n')
    .replace(/^\n+|\n+$/g, '');
}

function questionIn(box: string[]): Asked | null {
  const first = box.findIndex((line) => OPTION.test(line));
  const text = withoutIndent(box.slice(1, Math.max(first, 1)));
  const options: Question['options'] = [];
  for (const line of box.slice(first)) {
    const label = OPTION.exec(line)?.[1];
    const last = options.at(-1);
    if (line === '' || OWN_OPTION.test(label ?? '')) break;
    if (label) options.push({ label: label.replace(/^\[.\] /, ''), description: null });
    else if (last) last.description = `${last.description ?? ''} ${line.trim()}`.trim();
  }
  const questions = [{ text, options, multiple: false, takesText: false }];
  return text ? { kind: 'question', tool: 'AskUserQuestion', text, questions } : null;
}

/** An edit's lines have their number, and then their mark unless the file is new. */
const asDiffLine = (line: string, isNew: boolean): string => line.replace(/^\s*\d+(?: |$)/, isNew ? '+' : '');

function approvalIn(box: string[]): Asked | null {
  const [from, to] = [
    box.findIndex((line) => INNER_RULE.test(line)),
    box.findLastIndex((line) => INNER_RULE.test(line)),
  ];
  if (from < 1 || to <= from) return null;
  const [heading = '', ...notes] = box
    .slice(0, from)
    .flatMap((line) => line.trim().replace(/\s+\d+ of \d+$/, '') || []);
  const body = box.slice(from + 1, to);
  const note = notes.join(' ');
  const shell = /^(Bash|PowerShell) command/.exec(heading)?.[1];
  if (shell) {
    const text = withoutIndent(body.map((line) => line.replace(/^ │ ?/, ' ')));
    return { kind: 'command', tool: shell, text, reason: note && note !== 'Run shell command' ? note : undefined };
  }
  if (/^(Create|Edit|Overwrite) file/.test(heading)) {
    const lines = body.map((line) => asDiffLine(line, heading.startsWith('Create')));
    return { kind: 'edit', text: `--- ${note}\n+++ ${note}\n@@\n${lines.join('\n')}\n` };
  }
  const isPlan = [heading, ...notes].some((line) => /^Ready to code|Claude's plan/.test(line));
  return { kind: isPlan ? 'plan' : 'other', text: withoutIndent(body) };
}

/** The request at the foot of Claude Code's screen. Null unless its box is there from top to bottom. */
export function requestOnScreen(screen: string): Asked | null {
  const lines = screen
    .replace(STYLES, '')
    .split('\n')
    .map((line) => line.trimEnd());
  const selected = lines.findLastIndex((line) => SELECTED.test(line));
  const isOpen = selected >= 0 && !lines.slice(selected + 1).some((line) => /^❯(\s|$)/.test(line));
  if (!isOpen) return null;
  const boxes = lines.slice(0, selected).flatMap((line, index) => (TOP_RULE.test(line) ? index : []));
  const boxAt = (top: number | undefined): string[] => (top === undefined ? [] : lines.slice(top + 1));
  const box = boxAt(boxes.at(-1));
  if (/^\s*(Ask ·|[☐☒←])/.test(box[0] ?? '')) return questionIn(box);
  if (!/^\s*Do you want|Would\s+you\s+like\s+to/m.test(box.join('\n'))) return null;
  // A plan's options stand under a rule of their own.
  const above = approvalIn(boxAt(boxes.at(-2)));
  return approvalIn(box) ?? (above?.kind === 'plan' ? above : null);
}
