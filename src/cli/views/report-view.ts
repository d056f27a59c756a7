import { placeText } from '../../core/alerts/place.ts';
import { sumOf } from '../../core/report/reader.ts';
import type { Figures, Lane, Report, Spending, Story } from '../../core/report/report.ts';
import { plainLine } from '../../core/text.ts';
import { axisOf, dayAxis } from '../../ui/report/axis.ts';
import { FIGURES, wasBusy, wasQuiet } from '../../ui/report/shown.ts';
import { describeCost, describeTotal } from '../../ui/report/spending-text.ts';
import { describeEpisode, storyHeading } from '../../ui/report/story-text.ts';
import { words } from '../words.ts';
import { paint } from './paint.ts';
import { problemLines } from './problems.ts';
import { dayStrip, LOOKS, laneStrip, legend, ruler } from './report-strip.ts';
import { table } from './table.ts';

const LISTED_PROJECTS = 10;

const columns = (): number => Math.min(process.stdout.columns || 100, 160);
const heading = (text: string): string[] => ['', paint('bold', text)];
const titleOf = ({ title }: { title: string }): string => title || words.report.untitled;
const dim = (text: string): string => paint('dim', text);

function laneLines(report: Report, lanes: Lane[]): string[] {
  const nameWidth = Math.min(32, Math.floor(columns() * 0.28));
  const width = Math.max(12, columns() - nameWidth - 15);
  const axis = axisOf(words, report, Math.floor(width / 7));
  function nameOf(lane: Lane): string {
    const namesakes = lanes.filter((other) => other !== lane && other.title === lane.title);
    if (namesakes.length === 0) return titleOf(lane);
    const place = placeText(lane);
    const needsAgent = namesakes.some((other) => other.provider !== lane.provider && placeText(other) === place);
    return `${needsAgent ? `${words.providerName(lane.provider)} · ` : ''}${place}: ${titleOf(lane)}`;
  }
  const rows = lanes.map((lane) => [
    { text: nameOf(lane) },
    { text: `${laneStrip(lane, axis, width)} ${dim(words.hours(lane.time.working).padStart(11))}` },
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
        ruler(dayAxis(words), 24),
        figures.map((kind) => names[kind]),
        'tokens',
        'API price',
      ),
    ),
    ...days.filter(wasBusy).map((day) =>
      row(
        words.day(day.from, day.from),
        dayStrip(day),
        figures.map((kind) => words.hours(day.time[kind])),
        words.roughly(sumOf(day.tokens)),
        describeCost(words, day),
      ),
    ),
    ...(hasStrips ? ['', legend(false)] : []),
  ];
}

function storyLines(story: Story | null): string[] {
  if (!story || story.episodes.length === 0) return [];
  const lines = story.episodes.flatMap((episode) => [
    `${plainLine(titleOf(episode), 60)}  ${dim(placeText(episode))}`,
    `  ${describeEpisode(words, episode, story)}`,
  ]);
  return [...heading(storyHeading(words, story)), ...lines];
}

function figureLines({ time, sessionTime }: Report): string[] {
  const line = (figures: Figures): string =>
    FIGURES.map((kind) => `${words.report.figures[kind]} ${paint(LOOKS[kind][1], words.hours(figures[kind]))}`).join(
      '   ',
    );
  const [clock, added] = [line(time), line(sessionTime)];
  return [
    ...(clock === added ? [clock] : [clock, dim('Added up over the sessions:'), added]),
    dim('Agent time can include waits for approval, which most agents do not record.'),
  ];
}

function tokenLines({ total, models, projects, sessions }: Report): string[] {
  if (models.length === 0) return [];
  const row = (price: string, counts: string[], name: string): string =>
    `${price.padStart(11)}${counts.map((count) => count.padStart(8)).join('')}  ${plainLine(name, Math.max(16, columns() - 45))}`;
  const head = (name: string): string => dim(row('API price', ['input', 'output', 'written', 'cached'], name));
  const line = (name: string, spent: Spending): string =>
    row(describeCost(words, spent), Object.values(spent.tokens).map(words.roughly), name);
  return [
    ...heading(describeTotal(words, total)),
    head('by model'),
    ...models.map((model) => line(model.model, model)),
    '',
    head(projects.length > LISTED_PROJECTS ? 'largest projects' : 'by project'),
    ...projects.slice(0, LISTED_PROJECTS).map((project) => line(placeText(project) || words.report.noFolder, project)),
    '',
    head('largest sessions'),
    ...sessions.map((session) =>
      line([session.title || session.id, placeText(session)].filter(Boolean).join(' · '), session),
    ),
    '',
    dim('API prices, not your bill. "written" and "cached" are cache writes and reads.'),
    ...(total.unpricedTokens > 0 ? [dim(words.report.leftOut(total.unpricedTokens))] : []),
  ];
}

export function reportLines(report: Report): string[] {
  const { days, lanes, from, to, now, problems } = report;
  const title =
    days.length > 1 ? words.report.dates(from, to - 1, now) : `${now < to ? 'Today, ' : ''}${words.day(from, now)}`;
  const isBusy = !wasQuiet(report);
  return [
    paint('bold', title),
    ...(isBusy ? figureLines(report) : ['No session ran.']),
    ...(lanes?.length ? laneLines(report, lanes) : []),
    ...(isBusy && days.length > 1 ? dayLines(report) : []),
    ...storyLines(report.laterStory),
    ...storyLines(report.story),
    ...tokenLines(report),
    ...problemLines(problems),
  ];
}
