import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { type Fields, parseFields } from '../../core/json.ts';
import { causeOf } from '../../core/messages/message.ts';
import { isSame } from '../../core/same.ts';
import { sourceAt } from '../../core/snapshot.ts';
import { MINUTE } from '../../core/time.ts';
import { gaugesOf, type UsageReport } from '../../core/usage.ts';
import { PROVIDERS } from '../../engine/providers/index.ts';
import { rootOf } from '../../engine/providers/sources.ts';
import { noteContext, notedUsage, noteUsage } from '../../engine/store/usage-file.ts';
import { words } from '../words.ts';

const SHORT_NAMES: Record<string, string> = { 'five-hour': '5h', weekly: 'week' };

const agents = (): string => words.list(PROVIDERS.flatMap(({ name, statusLine }) => (statusLine ? [name] : [])));

interface Figures {
  source: string;
  report: UsageReport;
  context: { id: string; percent: number } | null;
}

/** The figures in the input, for each source whose agent understands it. */
const figuresIn = (input: Fields, at: number): Figures[] =>
  PROVIDERS.flatMap((provider) => {
    const { windows = [], context = null } = provider.statusLine?.(input) ?? {};
    if (windows.length === 0 && !context) return [];
    return [{ source: sourceAt(provider.id, rootOf(provider)).id, report: { windows, at }, context }];
  });

async function note({ source, report, context }: Figures): Promise<void> {
  const { windows, at } = report;
  const noted = await notedUsage(source);
  // A status line is redrawn several times a second.
  const isNews = (figure: unknown, before: unknown, notedAt = 0): boolean =>
    at - notedAt >= MINUTE || !isSame(figure, before);
  if (windows.length > 0 && isNews(windows, noted.windows, noted.at)) await noteUsage(source, report);
  const last = context ? noted.contexts?.[context.id] : undefined;
  if (context && isNews(context.percent, last?.percent, last?.at))
    await noteContext(source, context.id, { percent: context.percent, at });
}

function gaugeLine(reports: UsageReport[], now: number): string {
  const gauges = gaugesOf(reports).map(
    ({ window, usedPercent, resetsAt }) =>
      `${SHORT_NAMES[window] ?? window} ${words.percent(usedPercent)} (resets ${words.clock(Date.parse(resetsAt), now)})`,
  );
  return gauges.join(' · ') || 'No usage figures yet';
}

/** Runs the user's own command as the agent would have, with the same input, and gives its exit code. */
async function runWrapped(command: string, input: string): Promise<number> {
  const { spawn } = await import('node:child_process');
  // On Windows an agent runs its status line through Git Bash where that is installed, which then names itself here.
  const shell = (process.platform === 'win32' && process.env.SHELL) || true;
  const child = spawn(command, { shell, stdio: ['pipe', 'inherit', 'inherit'], windowsHide: true });
  // A command may end without reading its input.
  child.stdin.on('error', () => {}).end(input);
  const [code] = await once(child, 'exit');
  return code ?? 1;
}

async function run({ wrap }: { wrap?: string }): Promise<void> {
  const sent = process.stdin.isTTY ? '' : await text(process.stdin);
  const input = parseFields(sent.trim());
  if (!input && !wrap) throw new Error(`statusline reads the JSON that ${agents()} sends to its status line command`);
  const now = Date.now();
  const found = figuresIn(input ?? {}, now);
  // A failing status line command is left blank, so a failure to note the figures is only mentioned.
  const noting = Promise.all(found.map(note)).catch((error: unknown) => console.error(words.say(causeOf(error))));
  const reports = found.map(({ report }) => report);
  if (wrap) process.exitCode = await runWrapped(wrap, sent);
  else console.log(gaugeLine(reports, now));
  await noting;
}

export default function statusline(program: Command): void {
  program
    .command('statusline')
    .description(`note usage figures for the gauges, as the status line command of ${agents()}`)
    .option('--wrap <command>', 'show your own status line: this shell command gets the same input')
    .action(run);
}
