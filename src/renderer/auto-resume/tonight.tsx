import { words } from '../words.ts';
import './tonight.css';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import { isBarredWhileOpen, isUnderWay, nightCandidates } from '../../core/auto-resume/offers.ts';
import type { Message } from '../../core/messages/message.ts';
import type { Session } from '../../core/snapshot.ts';
import { HOUR } from '../../core/time.ts';
import { describeReason } from '../../ui/describe.ts';
import type { Reply } from '../../ui/ipc/bridge.ts';
import type { IntentOf } from '../../ui/ipc/intents.ts';
import { Button } from '../controls/buttons.tsx';
import { Choice } from '../controls/inputs.tsx';
import { Tags } from '../controls/tags.tsx';
import { takeFocus } from '../take-focus.ts';
import { useIntent } from '../use-intent.ts';
import { useView } from '../view.ts';
import { Confirmation, Notes } from './notes.tsx';
import { SessionName } from './session-name.tsx';

const LENGTHS = [8, 12, 24];

interface Candidate {
  session: Session;
  /** Null until it has been looked at, and where it can have no trigger. */
  preview: TriggerRow | null;
  refusal: Message | null;
  ticked: boolean;
  /** Its confirmation is showing. */
  asking: boolean;
}

type Change = (change: Partial<Candidate>) => void;

function CandidateRow({ candidate, change, now }: { candidate: Candidate; change: Change; now: number }): VNode {
  const { session, preview, refusal, ticked, asking } = candidate;
  const obstacle = preview?.obstacle ?? refusal;
  const { tonight } = words().autoResume;
  return (
    <li>
      <label>
        <SessionName of={session}>
          <span class="clip">{describeReason(words(), session, now)}</span>
          <Tags of={session} />
        </SessionName>
        <input
          type="checkbox"
          data-stop
          checked={ticked}
          disabled={preview === null}
          onChange={() => change(preview?.confirmation && !ticked ? { asking: !asking } : { ticked: !ticked })}
        />
      </label>
      <Notes
        faults={[
          obstacle && tonight.cannot(words().say(obstacle)),
          preview?.confirmation && !asking && !ticked ? tonight.asksFirst : null,
        ]}
        warnings={ticked && !obstacle ? preview?.warnings : []}
      />
      {asking && preview && (
        <Confirmation
          of={preview}
          onAgree={() => change({ ticked: true, asking: false })}
          onCancel={() => change({ asking: false })}
        />
      )}
    </li>
  );
}

/** A tick stands for the confirmation that was shown, so it does not outlast that. */
function inspected(
  { session, preview: before, ticked }: Candidate,
  reply: Reply<IntentOf<'preview-trigger'>>,
  now: number,
): Partial<Candidate> {
  if (!reply.ok) return { preview: null, refusal: reply.cause, ticked: false };
  const preview = reply.result;
  if (isBarredWhileOpen(preview)) return { preview: null, refusal: preview.obstacle, ticked: false };
  const isWanted = before ? ticked : isUnderWay(session, now);
  return { preview, refusal: null, ticked: isWanted && preview.confirmation?.digest === before?.confirmation?.digest };
}

/** The list holds still while it is open, so that no tick lands on another session. */
function useCandidates(forHours: number, now: number): [Candidate[], (uid: string) => Change] {
  const { snapshot } = useView();
  const { send } = useIntent();
  const [candidates, setCandidates] = useState(() =>
    nightCandidates(snapshot.sessions, now).map(
      (session): Candidate => ({ session, preview: null, refusal: null, ticked: false, asking: false }),
    ),
  );
  const update = (uid: string, changeFor: (candidate: Candidate) => Partial<Candidate>): void =>
    setCandidates((all) => all.map((each) => (each.session.uid === uid ? { ...each, ...changeFor(each) } : each)));
  useEffect(() => {
    let isCurrent = true;
    // One at a time, since each can start a program.
    async function inspectAll(): Promise<void> {
      for (const { session } of candidates) {
        const choices = { mode: 'after-reset', onError: true, forHours } as const;
        const reply = await send({ type: 'preview-trigger', uid: session.uid, id: null, choices });
        if (!isCurrent) return;
        if (reply) update(session.uid, (candidate) => inspected(candidate, reply, now));
      }
    }
    void inspectAll();
    return () => {
      isCurrent = false;
    };
  }, [forHours]);
  return [candidates, (uid) => (change) => update(uid, () => change)];
}

export default function Tonight({ now, onClose }: { now: number; onClose: () => void }): VNode {
  const [hours, setHours] = useState('12');
  const [candidates, changeOf] = useCandidates(Number(hours), now);
  const isArming = useRef(false);
  const { send } = useIntent();
  const { tonight, cancel } = words().autoResume;
  const lengths = Object.fromEntries(LENGTHS.map((length) => [length, words().hours(length * HOUR)]));
  const ticked = candidates.filter((candidate) => candidate.ticked);
  const blocked = ticked.filter(({ preview }) => preview?.obstacle).length;

  async function arm(): Promise<void> {
    if (isArming.current) return;
    isArming.current = true;
    let isDone = true;
    for (const { session, preview } of ticked) {
      const { uid } = session;
      const agreedTo = preview?.confirmation?.digest ?? null;
      const reply = await send({ type: 'arm', uid, awakeHours: Number(hours), agreedTo });
      if (!reply || (reply.ok && !reply.result.owed)) continue;
      isDone = false;
      changeOf(uid)(
        reply.ok
          ? { ticked: false, asking: true, preview: reply.result.owed }
          : { ticked: false, preview: null, refusal: reply.cause },
      );
    }
    isArming.current = false;
    if (isDone) onClose();
  }

  return (
    <section class="tonight" aria-label={tonight.label}>
      <h2 tabIndex={-1} ref={takeFocus}>
        {tonight.title}
      </h2>
      <p class="soft">{candidates.length > 0 ? tonight.explanation : tonight.none}</p>
      <ul class="tonight-list">
        {candidates.map((candidate) => (
          <CandidateRow
            key={candidate.session.uid}
            candidate={candidate}
            change={changeOf(candidate.session.uid)}
            now={now}
          />
        ))}
      </ul>
      <div class="tonight-end">
        <Notes
          faults={[blocked > 0 ? tonight.blocked(blocked) : null]}
          warnings={candidates.length > 0 ? [{ code: 'lid-still-sleeps' }] : []}
        />
        <div>
          <Choice label={tonight.length} options={lengths} value={hours} onChange={setHours} />
        </div>
        <div>
          <Button onClick={onClose}>{cancel}</Button>
          <Button data-kind="primary" disabled={ticked.length === 0} onClick={arm}>
            {tonight.keep(ticked.length)}
          </Button>
        </div>
      </div>
    </section>
  );
}
