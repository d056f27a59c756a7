import { randomUUID } from 'node:crypto';
import { HOUR, iso, MINUTE } from '../../src/core/time.ts';
import { MadeUpClaude } from '../../src/engine/providers/claude/made-up.ts';
import { MadeUpCodex } from '../../src/engine/providers/codex/made-up.ts';

const says = (session, block, stop_reason, minutesAgo) =>
  session.write({
    type: 'assistant',
    uuid: randomUUID(),
    timestamp: iso(Date.now() - minutesAgo * MINUTE),
    message: { id: randomUUID(), role: 'assistant', content: [block], stop_reason },
  });

/** Ends a Claude Code turn with these words. */
export const replies = (session, text, minutesAgo = 0) =>
  says(session, { type: 'text', text }, 'end_turn', minutesAgo).report('idle');

/** A session of each kind that the list can hold, in the records that the CLIs write. */
export function writeBusyDay({ claudeRoot, codexRoot }) {
  const options = (title, project, branch) => ({ title, cwd: `/home/dev/${project}`, branch, ago: 14 * MINUTE });
  const claude = (...names) => new MadeUpClaude(claudeRoot, { ...options(...names), pid: process.pid }).prompt();
  const codex = (...names) => new MadeUpCodex(codexRoot, options(...names)).prompt();

  const guide = claude('Rewrite the onboarding guide', 'docs', 'onboarding');
  const steps = ['Outline', 'Install page', 'First project', 'Writing the FAQ', 'Check links'];
  const todos = steps.map((content, step) => ({
    content,
    status: ['completed', 'in_progress', 'pending'][Math.sign(step - 3) + 1],
  }));
  says(guide, { type: 'tool_use', id: 'todos', name: 'TodoWrite', input: { todos } }, 'tool_use', 1);
  guide.write({
    type: 'user',
    timestamp: iso(Date.now()),
    message: { content: [{ type: 'tool_result', tool_use_id: 'todos' }] },
  });

  const reply =
    'I found two ways to fix the race.\n\n1. Lock the cart row while it is paid.\n2. Make the charge idempotent.\n\nThe second needs a migration. Which one do you prefer?';
  return {
    asking: codex('Move search to the new index', 'search', 'new-index')
      .ago(3 * MINUTE)
      .usage(71, Date.now() + 3 * HOUR)
      .ask('Should the old index be kept for a week?'),
    approval: claude('Upgrade the payment SDK', 'shop-api', 'payment-sdk')
      .ago(4 * MINUTE)
      .askToRun('npm publish --access public'),
    finished: replies(claude('Fix the checkout race', 'shop-api', 'checkout-race'), reply, 2),
    working: guide,
  };
}
