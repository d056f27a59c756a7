import type { VNode } from 'preact';
import { visible } from '../../core/answers/visible.ts';
import type { Session } from '../../core/snapshot.ts';

export function RequestPanel({ session }: { session: Session }): VNode | null {
  return session.request?.text ? <pre class="request">{visible(session.request.text)}</pre> : null;
}
