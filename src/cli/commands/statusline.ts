import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { parseFields } from '../../core/json.ts';
import { statusLineWindows } from '../../core/providers/claude/usage.ts';
import type { UsageWindow } from '../../core/snapshot.ts';
import { sourceAt } from '../../core/snapshot.ts';
import { messageOf } from '../../core/text.ts';
import { formatClock, MINUTE } from '../../core/time.ts';
import { gaugesOf } from '../../core/usage.ts';
import { providerOf } from '../../engine/providers/index.ts';
import { rootOf } from '../../engine/providers/sources.ts';
import { notedUsage, noteUsage } from '../../engine/store/usage-file.ts';

const SHORT_NAMES: Record<UsageWindow['window'], string> = { 'five-hour': '5h', weekly: 'week' };

async function run(): Promise<void> {
  const input = process.stdin.isTTY ? null : parseFields((await text(process.stdin)).trim());
  if (!input) throw new Error('statusline reads the JSON that Claude Code sends to its statusLine command');
  const report = { windows: statusLineWindows(input), at: Date.now() };
  const gauges = gaugesOf([report]).map(
    ({ window, usedPercent, resetsAt }) =>
      `${SHORT_NAMES[window] ?? window} ${Math.round(usedPercent)}% (resets ${formatClock(Date.parse(resetsAt), report.at)})`,
  );
  console.log(gauges.join(' · ') || 'No usage figures yet');

  const source = sourceAt('claude', rootOf(providerOf('claude'))).id;
  const noted = await notedUsage(source);
  // Claude Code redraws its status line several times a second.
  const isFresh = report.at - noted.at < MINUTE && JSON.stringify(noted.windows) === JSON.stringify(report.windows);
  // A failing status line command is left blank, so the figures are still shown.
  if (gauges.length > 0 && !isFresh) await noteUsage(source, report).catch((error) => console.error(messageOf(error)));
}

export default function statusline(program: Command): void {
  program
    .command('statusline')
    .description("note Claude Code's usage figures for the gauges, as its statusLine command")
    .action(run);
}
