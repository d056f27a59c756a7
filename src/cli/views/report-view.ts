import type { Lane, Report, Spending } from '../../core/report/report.ts';
import { projectOf } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { axisOf, DAY_AXIS } from '../../ui/report/axis.ts';
import {
  describeEpisode,
  describeTotal,
  describeUnpriced,
  FIGURE_WORDS,
  FIGURES,
  formatCost,
  formatCount,
  formatDay,
  formatHours,
  formatTokens,
  storyHeading,
  wasBusy,
  wasQuiet,
} from '../../ui/report/words.ts';
import { paint } from './paint.ts';
import { problemLines } from './problems.ts';
import { dayStrip, LOOKS, laneStrip, legend, ruler } from './report-strip.ts';
import { table } from './table.ts';

const LISTED_PROJECTS = 10;

const columns = (): number => Math.min(process.stdout.columns || 100, 160);
const heading = (text: string): string[] => ['', paint('bold', text)];
const dim = (text: string): string => paint('dim', text);

function laneLines(report: Report, lanes: Lane[]): string[] {
  const nameWidth = Math.min(32, Math.floor(columns() * 0.28));
  const width = Math.max(12, columns() - nameWidth - 15);
  const axis = axisOf(report, Math.floor(width / 7));
  const rows = lanes.map((lane) => [
    { text: lane.title },
    { text: `${laneStrip(lane, axis, width)} ${dim(formatHours(lane.time.working).padStart(11))}` },
  ]);
  return ['', ...table([[{ text: '' }, { text: dim(ruler(axis, width)) }], ...rows], [nameWidth]), '', legend(true)];
}

function dayLines({ days, lanes }: Report): string[] {
  const hasStrips = lanes === null;
  const figures = hasStrips && columns() < 90 ? FIGURES.filter((kind) => kind !== 'waiting') : FIGURES;
  const row = (day: string, strip: string, times: string[], tokens: string, cost: string): string =>
    `${day.padEnd(10)} ${hasStrips ? strip : ''}${times.map((time) => time.padStart(12)).join('')}${tokens.padStart(8)}${cost.padStart(12)}`;
  const names = { working: 'agent', waiting: 'waiting', stopped: 'lost' };
  return [
    ...heading('By day'),
    dim(
      row(
        '',
        ruler(DAY_AXIS, 24),
        figures.map((kind) => names[kind]),
        'tokens',
        'API price',
      ),
    ),
    ...days.filter(wasBusy).map((day) =>
      row(
        formatDay(day.from),
        dayStrip(day),
        figures.map((kind) => formatHours(day.time[kind])),
        formatTokens(day),
        formatCost(day),
      ),
    ),
    ...(hasStrips ? ['', legend(false)] : []),
  ];
}

function storyLines({ story }: Report): string[] {
  const lines = story.episodes.flatMap((episode) => [
    `${plainLine(episode.title, 60)}  ${dim(projectOf(episode))}`,
    `  ${describeEpisode(episode, story)}`,
  ]);
  return lines.length > 0 ? [...heading(storyHeading(story)), ...lines] : [];
}

function tokenLines({ total, models, projects, sessions }: Report): string[] {
  if (models.length === 0) return [];
  const row = (price: string, counts: string[], name: string): string =>
    `${price.padStart(11)}${counts.map((count) => count.padStart(8)).join('')}  ${plainLine(name, Math.max(16, columns() - 45))}`;
  const head = (name: string): string => dim(row('API price', ['input', 'output', 'written', 'cached'], name));
  const line = (name: string, spent: Spending): string =>
    row(formatCost(spent), Object.values(spent.tokens).map(formatCount), name);
  const unpriced = describeUnpriced(total);
  return [
    ...heading(describeTotal(total)),
    head('by model'),
    ...models.map((model) => line(model.model, model)),
    '',
    head(projects.length > LISTED_PROJECTS ? 'largest projects' : 'by project'),
    ...projects.slice(0, LISTED_PROJECTS).map((project) => line(projectOf(project) || 'No folder', project)),
    '',
    head('largest sessions'),
    ...sessions.map((session) => line(session.title ?? session.id, session)),
    '',
    dim('List prices, not your bill. "written" and "cached" are cache writes and reads.'),
    ...(unpriced ? [dim(unpriced)] : []),
  ];
}

export function reportLines(report: Report): string[] {
  const { days, lanes, time, from, to, now, problems } = report;
  const title =
    days.length > 1 ? `${formatDay(from)} to ${formatDay(to - 1)}` : `${now < to ? 'Today, ' : ''}${formatDay(from)}`;
  const figures = FIGURES.map((kind) => `${FIGURE_WORDS[kind]} ${paint(LOOKS[kind][1], formatHours(time[kind]))}`);
  const isBusy = !wasQuiet(report);
  return [
    paint('bold', title),
    isBusy ? figures.join('   ') : 'No session ran.',
    ...(lanes?.length ? laneLines(report, lanes) : []),
    ...(isBusy && days.length > 1 ? dayLines(report) : []),
    ...storyLines(report),
    ...tokenLines(report),
    ...problemLines(problems),
  ];
}
