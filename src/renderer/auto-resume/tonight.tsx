import { words } from '../words.ts';
import './tonight.css';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { TriggerRow } from '../../core/auto-resume/board.ts';
import { isUnderWay, nightCandidates } from '../../core/auto-resume/offers.ts';
import { LID_WARNING } from '../../core/auto-resume/words.ts';
import type { Session } from '../../core/snapshot.ts';
import { describeReason } from '../../ui/describe.ts';
import type { Reply } from '../../ui/ipc/bridge.ts';
import { Button } from '../controls/buttons.tsx';
import { Choice } from '../controls/inputs.tsx';
import { Tags } from '../controls/tags.tsx';
import { takeFocus } from '../take-focus.ts';
import { useView } from '../view.ts';
import { Confirmation, Notes } from './notes.tsx';
import { SessionName } from './session-name.tsx';

const LENGTHS = { 8: '8 h', 12: '12 h', 24: '24 h' };

interface Candidate {
  session: Session;
  /** Null until it has been looked at, and where it can have no trigger. */
  preview: TriggerRow | null;
  refusal: string | null;
  ticked: boolean;
  /** Its confirmation is showing. */
  asking: boolean;
}

type Change = (change: Partial<Candidate>) => void;

function CandidateRow({ candidate, change, now }: { candidate: Candidate; change: Change; now: number }): VNode {
  const { session, preview, refusal, ticked, asking } = candidate;
  const obstacle = preview?.obstacle ?? refusal;
  const warnings = preview?.warnings.filter((note) => note !== preview.obstacle) ?? [];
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
          obstacle && `Cannot be resumed. ${obstacle}`,
          preview?.confirmation && !asking && !ticked ? 'It runs without approvals, so ticking it asks first' : null,
        ]}
        warnings={ticked && !obstacle ? warnings : []}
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
function inspected({ session, preview: before, ticked }: Candidate, reply: Reply, now: number): Partial<Candidate> {
  if (!reply.ok) return { preview: null, refusal: reply.message, ticked: false };
  const preview = reply.result as TriggerRow;
  const isWanted = before ? ticked : isUnderWay(session, now);
  return { preview, refusal: null, ticked: isWanted && preview.confirmation === (before?.confirmation ?? null) };
}

/** The list holds still while it is open, so that no tick lands on another session. */
function useCandidates(forHours: number, now: number): [Candidate[], (uid: string) => Change] {
  const { snapshot } = useView();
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
        const choices = { mode: 'after-reset', forHours };
        const reply = await window.bridge.send({ type: 'preview-trigger', uid: session.uid, id: null, choices });
        if (!isCurrent) return;
        update(session.uid, (candidate) => inspected(candidate, reply, now));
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
  const ticked = candidates.filter((candidate) => candidate.ticked);
  const blocked = ticked.filter(({ preview }) => preview?.obstacle).length;

  async function arm(): Promise<void> {
    if (isArming.current) return;
    isArming.current = true;
    let isDone = true;
    for (const { session, preview } of ticked) {
      const { uid } = session;
      const agreedTo = preview?.confirmation ?? null;
      const reply = await window.bridge.send({ type: 'arm', uid, awakeHours: Number(hours), agreedTo });
      if (reply.ok && reply.result === null) continue;
      isDone = false;
      changeOf(uid)(
        reply.ok
          ? { ticked: false, asking: true, preview: reply.result as TriggerRow }
          : { ticked: false, preview: null, refusal: reply.message },
      );
    }
    isArming.current = false;
    if (isDone) onClose();
  }

  return (
    <section class="tonight" aria-label="Tonight">
      <h2 tabIndex={-1} ref={takeFocus}>
        Keep these going tonight
      </h2>
      <p class="soft">
        {candidates.length > 0
          ? 'If a usage limit stops a ticked session, it is resumed at the reset, and spends tokens while you are away.'
          : 'No session is open or under way.'}
      </p>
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
          faults={[blocked > 0 ? `${blocked} of the ticked cannot be resumed as things stand` : null]}
          warnings={candidates.length > 0 ? [LID_WARNING] : []}
        />
        <div>
          <Choice label="For how long" options={LENGTHS} value={hours} onChange={setHours} />
        </div>
        <div>
          <Button onClick={onClose}>Cancel</Button>
          <Button data-kind="primary" disabled={ticked.length === 0} onClick={arm}>
            Keep {ticked.length || 'these'} going
          </Button>
        </div>
      </div>
    </section>
  );
}
