import { isAbsolute } from 'node:path';
import { type TitledRun, titleBeforeRuns } from '../../core/auto-resume/title.ts';
import { asLine } from '../../core/json.ts';
import { TITLE_FACTS } from '../../core/report/digest.ts';
import type { Mark, Project } from '../../core/report/report.ts';
import { type SessionFiles, type Texts, type Transcript, uidOf } from '../../core/report/sessions.ts';
import type { TurnEvent } from '../../core/state/events.ts';
import type { Label } from '../../core/state/session-reading.ts';
import { folderName } from '../../core/text.ts';
import { repositoryAround } from '../../system/disk/repository.ts';
import { providerOf } from '../providers/index.ts';
import type { LiveProbe } from '../providers/provider.ts';
import { historyOf } from './histories.ts';

/** A transcript that has gone since it was read has nothing more to say. */
const eventsAt = async (transcript: Transcript, place: number): Promise<TurnEvent[]> =>
  (await historyOf(transcript)).eventsAt(transcript, place).catch(() => []);

async function titleIn({ own }: SessionFiles): Promise<string | undefined> {
  const latest = own.at(-1)?.transcript;
  const kept = latest && (await (await historyOf(latest)).titleOf?.(latest).catch(() => null));
  if (kept) return kept;
  const file = own.findLast(({ digest }) => digest.titleAt >= 0);
  const events = file ? await eventsAt(file.transcript, file.digest.titleAt) : [];
  return TITLE_FACTS.flatMap((name) =>
    events.map((event) => (event.kind === 'facts' && event.facts[name]) || ''),
  ).findLast(Boolean);
}

/** Reads titles and causes from the transcripts when they are wanted, so that the cache need hold no text. */
export class TranscriptTexts implements Texts {
  private readonly probes = new Map<string, LiveProbe | undefined>();
  private readonly titles = new Map<SessionFiles, string>();
  private readonly projects = new Map<string | null, Project>();

  constructor(
    private readonly since: number,
    private readonly runs: TitledRun[],
  ) {}

  async titleOf(session: SessionFiles): Promise<string> {
    const title =
      this.titles.get(session) ??
      this.labelOf(session).title ??
      (await titleIn(session)) ??
      asLine(folderName(session.cwd ?? '')) ??
      '';
    this.titles.set(session, title);
    return titleBeforeRuns(uidOf(session), title, this.runs);
  }

  async causeAt(transcript: Transcript, place: number): Promise<Mark['detail']> {
    const ending = (await eventsAt(transcript, place)).find((event) => event.kind === 'end')?.ending;
    return ending?.detail ?? ending?.note ?? null;
  }

  projectAt(cwd: string | null): Project {
    let project = this.projects.get(cwd);
    if (!project) {
      const { repository = null, worktree = null } = cwd && isAbsolute(cwd) ? repositoryAround(cwd) : {};
      project = { cwd, repository, worktree };
      this.projects.set(cwd, project);
    }
    return project;
  }

  private labelOf({ source, id }: SessionFiles): Label {
    if (!this.probes.has(source.id)) {
      // Never refreshed, so it opens nothing that would need closing.
      const probe = providerOf(source.provider).openLive?.(source, () => {});
      probe?.readLabels?.(this.since);
      this.probes.set(source.id, probe);
    }
    return this.probes.get(source.id)?.labelOf?.(id) ?? {};
  }
}
