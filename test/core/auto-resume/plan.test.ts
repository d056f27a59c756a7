import { describe, expect, test } from 'vitest';
import { newAttempt } from '../../../src/core/auto-resume/ledger.ts';
import { EMPTY_TRAIL, extendTrail, judge } from '../../../src/core/auto-resume/outcome.ts';
import { planOf, reasonToHoldOff } from '../../../src/core/auto-resume/plan.ts';
import { previewOf, refusalOf } from '../../../src/core/auto-resume/preview.ts';
import { describeAttempt } from '../../../src/core/auto-resume/words.ts';
import { resumerOf } from '../../../src/core/providers/by-id.ts';
import { promptOn } from '../../../src/core/providers/claude/prompt-box.ts';
import { iso, MINUTE } from '../../../src/core/time.ts';
import { ID, limited, NOW, RESET, triggerFor } from './support.ts';

async function factsOf(fields, records = [], others = {}) {
  const session = limited(fields);
  const standing = await resumerOf(session.provider).standing(
    records.map((record) => JSON.stringify(record)).reverse(),
  );
  return {
    session,
    standing,
    hasFolder: true,
    hasCli: true,
    argumentsAreSafe: true,
    hasReadableScreen: true,
    env: {},
    ...others,
  };
}
const plan = (facts, choices = {}) => planOf(triggerFor(facts.session, { message: 'go', ...choices }), facts);
const prompt = (permissionMode) => ({ type: 'user', permissionMode, message: { content: 'Hello' } });
const context = (type, numbered = true) => ({
  type: 'turn_context',
  ordinal: numbered ? 1 : undefined,
  payload: { sandbox_policy: { type } },
});
const liftedBetweenTurns = {
  type: 'event_msg',
  payload: { type: 'thread_settings_applied', thread_settings: { permission_profile: { type: 'disabled' } } },
};
const codex = { provider: 'codex' };

describe('the way in', () => {
  test('a closed Claude Code session keeps its newest mode', async () => {
    expect(plan(await factsOf({}, [prompt('bypassPermissions'), prompt('acceptEdits')]))).toEqual({
      kind: 'command',
      args: ['-p', '--resume', ID, '--permission-mode', 'acceptEdits', '--output-format', 'json'],
      stdin: 'go',
    });
  });

  test('Codex is given its sandbox only where it would not keep it', async () => {
    expect(plan(await factsOf(codex, [context('workspace-write')])).args).not.toContain('--sandbox');
    expect(plan(await factsOf(codex, [context('read-only', false)])).args.join(' ')).toBe(
      `exec --json --skip-git-repo-check --sandbox read-only resume ${ID} -- go`,
    );
  });

  test('a message that an argument cannot carry goes on standard input', async () => {
    const facts = await factsOf(codex, [context('workspace-write')]);
    expect(plan(facts, { message: '-' }).stdin).toBe('-');
    expect(plan({ ...facts, argumentsAreSafe: false }, { message: '%PATH%' }).args.join()).not.toContain('%');
  });

  test.for([
    ['maybe-open', { open: null }, [], {}],
    ['open-unreadable', { open: true }, [], { hasReadableScreen: false }],
    ['open-no-queue', { ...codex, open: true }, [context('read-only', false)], {}],
    ['open-held-back', { ...codex, open: true, reason: 'interrupted' }, [context('read-only')], {}],
    ['no-session', { id: '--last' }, [], {}],
    ['archived', { archived: true }, [], {}],
    ['no-folder', {}, [], { hasFolder: false }],
    ['no-cli', {}, [], { hasCli: false }],
    ['unconfirmed', {}, [prompt('bypassPermissions')], {}],
    ['unconfirmed', codex, [context('danger-full-access')], {}],
    ['unconfirmed', codex, [context('workspace-write'), liftedBetweenTurns], {}],
    ['unconfirmed', codex, [context('external-sandbox')], {}],
  ])('is barred by %s', async ([obstacle, fields, records, others]) => {
    expect(plan(await factsOf(fields, records, others))).toBe(obstacle);
  });

  test.for(['!rm x', ' /logout', 'two\nlines', 'see @src', 'end\\', 'x'.repeat(501)])(
    'does not type %j',
    async (message) => {
      expect(plan(await factsOf({ open: true }), { message })).toBe('open-untypable');
    },
  );

  test('a session on another host is refused, with the way out', () => {
    expect(refusalOf(limited({ host: 'build-box' }))).toMatch(/build-box.*agent-island daemon/);
  });
});

test('the confirmation shows the command, the cost, and that it sticks in Codex', async () => {
  const facts = await factsOf({ ...codex, open: true }, [context('workspace-write')]);
  const { confirmation } = previewOf(triggerFor(facts.session, { skipApprovals: true }), facts, null, NOW);
  expect(confirmation).toMatch(/spend tokens.*sticks to the session.*codex queue.*--dangerously-bypass/s);
});

test.for([
  ['working', { reason: 'tool' }],
  ['working', { reason: 'silent', open: true }],
  ['prompt', { reason: 'approval' }],
  ['cancelled', { autoContinue: 'cancelled' }],
  ['moved-on', { reason: 'done', turnStartedAt: iso(RESET + 90_000) }],
  [null, { autoContinue: 'needs-enter' }],
])('the last look gives %s for %j', ([reason, fields]) => {
  expect(reasonToHoldOff(limited(fields), { reset: RESET })).toBe(reason);
});

describe('the input box', () => {
  const rule = '─'.repeat(60);
  const box = (line, footer = '  ⏸ manual mode on · ? for shortcuts') =>
    ['● Done.', rule, line, rule, footer, ''].join('\n');

  test.for([
    ['an empty box', box('❯\u00a0'), ''],
    ['a cursor', box('\x1b[39m❯\u00a0\x1b[7m \x1b[0m'), ''],
    ['a dim suggestion', box('❯\u00a0\x1b[7mr\x1b[0;2mun the tests\x1b[0m'), ''],
    ['the same in kitty', box('\x1b[m❯ \x1b[7mr\x1b[2;27mun the tests'), ''],
    ['a draft', box('❯ \x1b[38;5;2mhalf a\x1b[0m\n  thought'), 'half a\n  thought'],
    ['shell mode', box('! ls'), null],
    ['a turn in flight', box('❯ ', '  esc to interrupt'), null],
    ['a shell after the CLI has left', `${box('❯ ')}dev@box:~$ `, null],
    ['the limit menu', `${box('❯ ')}▔▔▔▔\n  ❯ 1. Upgrade your plan\n    2. Stop and wait`, null],
    ['an approval', `${rule}\n Bash command\n Do you want to proceed?\n ❯ 1. Yes\n   2. No`, null],
  ])('reads %s', ([, screen, draft]) => expect(promptOn(screen)?.draft ?? null).toBe(draft));
});

describe('the outcome', () => {
  const attempt = { ...newAttempt('a', triggerFor(limited()), RESET), route: 'keys', before: { key: 'turn-1' } };
  const reply = (fields = {}) => ({ type: 'assistant', message: { content: [], stop_reason: 'end_turn' }, ...fields });
  function summary(records, fields, minutes, others = {}) {
    const trail = records.reduce((sum, record) => extendTrail(sum, 'claude', JSON.stringify(record)), EMPTY_TRAIL);
    const now = RESET + minutes * MINUTE;
    const evidence = { session: limited(fields), trail, alive: null, report: { denied: [], error: null }, ...others };
    return describeAttempt({ ...attempt, ...judge(attempt, evidence, now) }, now);
  }
  const ours = (reason) => ({ reason, key: 'turn-2', since: iso(RESET + MINUTE) });

  test('is not "resumed" without new model output, whatever the exit code', () => {
    expect(summary([], {}, 1)).toBe('Sent, and waiting for output');
    expect(summary([], {}, 3)).toMatch(/^Not resumed: outcome unknown/);
    expect(summary([prompt()], ours('closed'), 0, { alive: false })).toMatch(/^Not resumed: outcome unknown/);
    expect(summary([prompt(), reply({ isApiErrorMessage: true })], ours('limited'), 1)).toMatch(
      /^Not resumed: still limited/,
    );
  });

  test("does not take the answer to the user's own prompt for ours", () => {
    expect(summary([prompt(), prompt(), reply()], ours('done'), 1)).toMatch(/^Not resumed/);
  });

  test('follows the turn to its end', () => {
    expect(summary([prompt(), reply()], ours('tool'), 90)).toMatch(/^Resumed: running/);
    expect(summary([prompt(), reply()], ours('approval'), 90)).toMatch(
      /^Resumed: ran 1 min, awaiting approval since \d\d:\d\d$/,
    );
    expect(summary([prompt(), reply()], ours('done'), 90)).toBe('Resumed: ran 1 min, then handed back control');
  });
});
