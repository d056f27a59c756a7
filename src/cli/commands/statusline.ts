import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { type Fields, parseFields } from '../../core/json.ts';
import { causeOf } from '../../core/messages/message.ts';
import { sourceAt } from '../../core/snapshot.ts';
import { MINUTE } from '../../core/time.ts';
import { gaugesOf, type UsageReport } from '../../core/usage.ts';
import { PROVIDERS } from '../../engine/providers/index.ts';
import { rootOf } from '../../engine/providers/sources.ts';
import { notedUsage, noteUsage } from '../../engine/store/usage-file.ts';
import { words } from '../words.ts';

const SHORT_NAMES: Record<string, string> = { 'five-hour': '5h', weekly: 'week' };

const agents = (): string => words.list(PROVIDERS.flatMap(({ name, statusLine }) => (statusLine ? [name] : [])));

/** The figures in the input, for each source whose agent understands it. */
const reportsIn = (input: Fields, at: number): { source: string; report: UsageReport }[] =>
  PROVIDERS.flatMap((provider) => {
    const windows = provider.statusLine?.(input) ?? [];
    return windows.length > 0 ? [{ source: sourceAt(provider.id, rootOf(provider)).id, report: { windows, at } }] : [];
  });

async function note(source: string, report: UsageReport): Promise<void> {
  const noted = await notedUsage(source);
  // A status line is redrawn several times a second.
  const isFresh = report.at - noted.at < MINUTE && JSON.stringify(noted.windows) === JSON.stringify(report.windows);
  if (!isFresh) await noteUsage(source, report);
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
  const found = reportsIn(input ?? {}, now);
  // A failing status line command is left blank, so a failure to note the figures is only mentioned.
  const noting = Promise.all(found.map(({ source, report }) => note(source, report))).catch((error: unknown) =>
    console.error(words.say(causeOf(error))),
  );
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
