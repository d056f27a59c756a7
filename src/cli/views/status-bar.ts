import { placeText } from '../../core/alerts/place.ts';
import type { TrayState } from '../../core/alerts/tray-state.ts';
import type { Session, Snapshot } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { worded } from '../../ui/describe.ts';
import { words } from '../words.ts';
import { jsonText } from './json-output.ts';
import { COLOURS } from './paint.ts';
import { countPhrases, type Phrase } from './status-marks.ts';
import type { BarFormat } from './status-options.ts';

const MOST_IN_TOOLTIP = 8;

const plain = (phrases: Phrase[]): string => phrases.map(({ text }) => text).join('  ');

/** waybar reads a tooltip as Pango markup. */
const forPango = (text: string): string => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function tooltipLine(session: Session): string {
  const parts = [words.sessions.reasons[session.reason], worded(words, session).title, placeText(session)];
  return plainLine(parts.filter(Boolean).join(' · '), 100);
}

const FORMATS: Record<BarFormat, (tray: TrayState, snapshot: Snapshot) => string> = {
  line: ({ counts }) => plain(countPhrases(counts)),
  // A bar can have any colour, and tmux's own is green, so each count brings its background.
  tmux: ({ counts }) =>
    countPhrases(counts)
      .map(({ text, colour }) => (colour ? `#[fg=colour231,bg=colour${COLOURS[colour]}] ${text} #[default]` : text))
      .join(' '),
  waybar({ state, counts, indicators }, { sessions }) {
    const agents = indicators.map(
      (each) => `${words.providerName(each.provider)}: ${plain(countPhrases(each.counts))}`,
    );
    const waiting = sessions.slice(0, Math.min(counts.needYou, MOST_IN_TOOLTIP)).map(tooltipLine);
    const tooltip = forPango([...agents, ...waiting].join('\n'));
    return jsonText({ text: plain(countPhrases(counts)), alt: state, class: state, tooltip });
  },
};

/** One line for a status bar, which says what the tray does. */
export const barLine = (format: BarFormat, tray: TrayState, snapshot: Snapshot): string =>
  FORMATS[format](tray, snapshot);
