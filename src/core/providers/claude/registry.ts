import { asLine, asNumber, asText, asTime, type Fields, isAtLeast } from '../../json.ts';
import type { ProcessClaim } from '../../processes.ts';
import type { Surface } from '../../snapshot.ts';
import type { LiveStatus } from '../../state/evidence.ts';
import { surfaceOf } from './adapter.ts';

/** Earlier releases keep no registry, or no status in it. */
export const REGISTRY_VERSION = '2.1.119';

/** From this release a panel that is opened in mid-turn leaves the status `busy`. */
const PANEL_AT_REST_VERSION = '2.1.358';

export interface RegistryEntry extends ProcessClaim {
  sessionId: string;
  cwd: string | null;
  title: string | null;
  surface: Surface | null;
  /** A worker that waits for a job registers too, and is no session until it has one. */
  isSession: boolean;
  /** Its terminal has sent the conversation to the background, and keeps the old status. */
  isParked: boolean;
  pidDomain: string | null;
  status: LiveStatus | null;
  statusSince: number | null;
  /** Known only at rest. */
  hasShells: boolean | undefined;
  dialogOpen: boolean;
}

function statusOf({ status, waitingFor, version, statusUpdatedAt, sessionSince }: Fields): LiveStatus | null {
  if (status === 'busy') return 'busy';
  // `shell` is a finished turn that left a background command running.
  if (status === 'idle' || status === 'shell') return 'idle';
  if (status !== 'waiting') return null;
  if (waitingFor === 'dialog open') return isAtLeast(asText(version), PANEL_AT_REST_VERSION) ? 'idle' : null;
  // A plan that clears the context changes the id first, and the status a moment later.
  if ((asTime(statusUpdatedAt) ?? Infinity) < (asTime(sessionSince) ?? 0)) return null;
  return waitingFor === 'input needed' || waitingFor === 'approve AskUserQuestion' ? 'question' : 'approval';
}

export function registryEntryOf(fields: Fields): RegistryEntry | null {
  const pid = asNumber(fields.pid);
  const sessionId = asText(fields.sessionId);
  if (pid === null || !Number.isInteger(pid) || pid <= 0 || sessionId === null) return null;
  return {
    pid,
    sessionId,
    cwd: asText(fields.cwd),
    title: fields.nameSource === 'derived' ? null : asLine(fields.name),
    surface: surfaceOf(fields.entrypoint),
    isSession:
      (fields.kind ?? 'interactive') === 'interactive' || (fields.jobId !== undefined && fields.spare !== true),
    isParked: asText(fields.parkedJobId) !== null,
    hasShells: fields.status === 'shell' || (fields.status === 'idle' ? false : undefined),
    dialogOpen: fields.status === 'waiting' && fields.waitingFor === 'dialog open',
    pidDomain: asText(fields.pidDomain),
    startTicks: asText(fields.procStart),
    runningAt: asTime(fields.startedAt),
    status: statusOf(fields),
    statusSince: asTime(fields.statusUpdatedAt) ?? asTime(fields.updatedAt),
  };
}

/** `ownDomain` is set on Linux alone, where containers can share a home folder. */
export function isForeign({ pidDomain }: RegistryEntry, ownDomain: string | null): boolean {
  if (pidDomain === null) return false;
  return ownDomain === null ? pidDomain.startsWith('linux:') : pidDomain !== ownDomain;
}
