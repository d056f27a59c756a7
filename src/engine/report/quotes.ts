import { readSync } from 'node:fs';
import { asLine, parseFields } from '../../core/json.ts';
import { adapterOf } from '../../core/providers/by-id.ts';
import { TITLE_FACTS } from '../../core/report/digest.ts';
import type { SessionName } from '../../core/report/report.ts';
import { identityOf, type SessionFiles, type Transcript } from '../../core/report/sessions.ts';
import type { Quotes } from '../../core/report/story.ts';
import type { Source } from '../../core/snapshot.ts';
import type { TurnEvent } from '../../core/state/events.ts';
import type { Label } from '../../core/state/session-reading.ts';
import { folderName } from '../../core/text.ts';
import { linesForward, textOf } from '../../core/transcript/lines.ts';
import { orNull, withFile } from '../../system/files.ts';
import { readerOf } from '../../system/read-bytes.ts';
import { providerOf } from '../providers/index.ts';
import type { LiveProbe } from '../providers/provider.ts';

/** Holds nearly every line with a title. */
const glimpse = Buffer.allocUnsafeSlow(2048);

function lineAt(descriptor: number, place: number, size: number): string | null {
  const count = readSync(descriptor, glimpse, 0, glimpse.length, place);
  const end = glimpse.indexOf('\n');
  if (end >= 0 && end < count) return glimpse.toString('utf8', 0, end);
  const read = readerOf(descriptor);
  const [span = { start: place, end: size }] = linesForward(read, place, size);
  return textOf(read, span);
}

function eventsAt({ path, provider }: Transcript, place: number): TurnEvent[] {
  const line = orNull(() => withFile(path, (descriptor, { size }) => lineAt(descriptor, place, size)));
  const record = line && parseFields(line.trim());
  return record ? adapterOf(provider).eventsOf(record, false) : [];
}

function titleIn(files: Transcript[]): string | undefined {
  const file = files.findLast(({ digest }) => digest.titleAt >= 0);
  for (const event of file ? eventsAt(file, file.digest.titleAt) : []) {
    const title = event.kind === 'facts' && TITLE_FACTS.map((name) => event.facts[name]).findLast(Boolean);
    if (title) return title;
  }
  return undefined;
}

/** Reads titles and causes from the files when they are wanted, so that the cache need hold no text. */
export class FileQuotes implements Quotes {
  private readonly signals = new Map<string, LiveProbe | undefined>();
  private readonly names = new Map<SessionFiles, SessionName>();

  constructor(
    private readonly sources: Source[],
    private readonly since: number,
  ) {}

  nameOf(session: SessionFiles): SessionName {
    const known = this.names.get(session);
    if (known) return known;
    const { cwd, own } = session;
    const title = this.labelOf(session).title ?? titleIn(own) ?? asLine(folderName(cwd ?? '')) ?? 'Untitled session';
    const name = { ...identityOf(session), title };
    this.names.set(session, name);
    return name;
  }

  causeAt(file: Transcript, place: number): string | null {
    return eventsAt(file, place).find((event) => event.kind === 'end')?.ending.detail ?? null;
  }

  private labelOf({ source, id, provider }: SessionFiles): Label {
    let signals = this.signals.get(source);
    if (!signals) {
      const spec = this.sources.find((candidate) => candidate.id === source) as Source;
      // Never refreshed, so it opens nothing that would need closing.
      signals = providerOf(provider).openLive?.(spec, () => {});
      signals?.readLabels?.(this.since);
      this.signals.set(source, signals);
    }
    return signals?.labelOf?.(id) ?? {};
  }
}
