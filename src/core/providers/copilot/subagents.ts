import { asFields, asLine, asText } from '../../json.ts';
import { ended, type TurnEvent } from '../../state/events.ts';
import type { RevisingAdapter } from '../common/revising-adapter.ts';
import { requestsFirst } from '../common/tool-call.ts';
import { copilotAdapter } from './adapter.ts';
import { callEvents } from './calls.ts';

const ownedBy = (agent: string, event: TurnEvent): TurnEvent => {
  if (event.kind === 'input') return { ...event, answers: event.answers.map((id) => `${agent}/${id}`) };
  if (event.kind !== 'output') return event;
  return { ...event, calls: event.calls.map((call) => ({ ...call, id: `${agent}/${call.id}` })) };
};

/**
 * Subagents write into their session's file, and can outlast its answer. This reads that file a second
 * time, as one turn that stays open for as long as any of them is at work.
 */
export const copilotSubagentAdapter: RevisingAdapter = {
  ...copilotAdapter,
  eventsOf({ type, agentId, data: given }) {
    const agent = asText(agentId);
    const data = asFields(given);
    if (agent === null) {
      if (type === 'session.start' || type === 'session.resume' || type === 'abort') return [ended('interrupted')];
      // A step keeps the reader from searching the whole file for a subagent.
      return type === 'user.message' ? [{ kind: 'input', answers: [], reopens: false }] : [];
    }
    if (type === 'subagent.started') {
      const detail = asLine(data.agentDescription) ?? '';
      return [{ kind: 'output', calls: [{ id: agent, kind: 'subagent', detail }], reply: null, reopens: true }];
    }
    const isOver = type === 'subagent.completed' || type === 'subagent.failed';
    const events = callEvents(type, data).map((event) => ownedBy(agent, event));
    return events.length > 0 ? events : [{ kind: 'input', answers: isOver ? [agent] : [], reopens: false }];
  },
  revise(turn) {
    const atWork = new Set(turn.calls.map(({ id }) => id));
    const calls = requestsFirst(turn.calls.filter(({ id }) => atWork.has(id.split('/')[0] ?? '')));
    if (calls.length > 0) return { ...turn, calls };
    return { ...turn, calls, isDone: true, ending: { reason: 'done', detail: null, resetsAt: null } };
  },
};
