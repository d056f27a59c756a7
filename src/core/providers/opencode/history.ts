import { asFields, asText, asTime, type Fields } from '../../json.ts';
import type { DigestBuilder } from '../../report/digest-builder.ts';
import { asCost, asCount, type Response, UNKNOWN_MODEL } from '../../report/reader.ts';
import type { TurnEvent } from '../../state/events.ts';
import { opencodeAdapter, partsOf } from './adapter.ts';
import { recordsOf } from './messages.ts';

interface Step {
  at: number;
  events: TurnEvent[];
}

function responseOf(message: Fields): Response {
  const { input, output, reasoning, cache } = asFields(message.tokens);
  return {
    id: String(message.id),
    at: opencodeAdapter.timeOf(message),
    model: asText(message.modelID) ?? UNKNOWN_MODEL,
    vendor: asText(message.providerID),
    input: asCount(input),
    output: asCount(output) + asCount(reasoning),
    cacheWrite: asCount(asFields(cache).write),
    cacheRead: asCount(asFields(cache).read),
    longCacheWrite: 0,
    cost: asCost(message.cost),
  };
}

/** A reply's row is changed in place, so its calls are played again from the times that they keep. */
function callsPlayed(reply: Fields): Step[] {
  const steps = partsOf(reply).flatMap((part): Step[] => {
    const state = asFields(part.state);
    const [start, end] = [asTime(asFields(state.time).start), asTime(asFields(state.time).end)];
    if (start === null || end === null) return [];
    const whileRunning = { role: reply.role, id: reply.id, parts: [{ ...part, state: { status: 'running' } }] };
    return [
      { at: start, events: opencodeAdapter.eventsOf(whileRunning, false) },
      { at: end, events: [{ kind: 'input', answers: [asText(part.callID) ?? ''], reopens: false }] },
    ];
  });
  return steps.sort((a, b) => a.at - b.at);
}

/** A message's place is its index among those given. */
export function digestMessages(builder: DigestBuilder, messages: Fields[]): void {
  const places = new Map(messages.map(({ id }, index) => [id, index]));
  for (const message of recordsOf(messages, undefined)) {
    const [id, place] = [opencodeAdapter.idOf(message), places.get(message.id) as number];
    const events = opencodeAdapter.eventsOf(message, false);
    builder.addFacts(events, place);
    if (message.role === 'assistant') {
      for (const step of callsPlayed(message)) builder.addSteps(step.events, step.at, id, place);
      builder.addResponse(responseOf(message));
    }
    builder.addSteps(events, opencodeAdapter.timeOf(message) ?? Number(message.createdAt), id, place);
  }
}
