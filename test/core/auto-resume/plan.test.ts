import { describe, expect, test } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { describeRun, refusalOf } from '../../../src/core/auto-resume/describe.ts';
import { extendProgress, judge, NO_PROGRESS } from '../../../src/core/auto-resume/outcome.ts';
import { decide, planOf, reasonToHoldOff } from '../../../src/core/auto-resume/plan.ts';
import { previewOf } from '../../../src/core/auto-resume/preview.ts';
import { newRun } from '../../../src/core/auto-resume/runs.ts';
import { claudeAdapter } from '../../../src/core/providers/claude/adapter.ts';
import { promptOn, showsLimitMenu } from '../../../src/core/providers/claude/prompt-box.ts';
import { claudeResumer, claudeSettings } from '../../../src/core/providers/claude/resumer.ts';
import { codexResumer, codexSettings } from '../../../src/core/providers/codex/resumer.ts';
import { opencodeAdapter } from '../../../src/core/providers/opencode/adapter.ts';
import { iso, MINUTE } from '../../../src/core/time.ts';
import { consentText } from '../../../src/ui/auto-resume/consent-text.ts';
import { ID, limited, NOW, RESET, triggerFor, viewOf } from './support.ts';

function factsOf(fields, records = [], others = {}) {
  const session = limited(fields);
  const [resumer, settingsOf] =
    session.provider === 'codex' ? [codexResumer, codexSettings] : [claudeResumer, claudeSettings];
  const settings = settingsOf((visit) => records.findLast((record) => visit(JSON.stringify(record))));
  const found = { folder: 'found', hasCli: true, argumentsAreSafe: true, screen: 'ready', canWake: false, env: {} };
  return { session, resumer, program: session.provider, settings, ...found, ...others };
}
const plan = (facts, choices = {}) => planOf(triggerFor(facts.session, { message: 'go', ...choices }), facts);
const decideAt = (facts, now) => decide(triggerFor(facts.session), facts, { rows: [], due: null, now });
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
  test('a closed Claude Code session keeps its newest mode', () => {
    expect(plan(factsOf({}, [prompt('bypassPermissions'), prompt('acceptEdits')]))).toEqual({
      kind: 'command',
      args: ['-p', '--resume', ID, '--permission-mode', 'acceptEdits', '--output-format', 'json'],
      stdin: 'go',
    });
  });

  test('Codex is given its sandbox only where it would not keep it', () => {
    expect(plan(factsOf(codex, [context('workspace-write')])).args).not.toContain('--sandbox');
    expect(plan(factsOf(codex, [context('read-only', false)])).args.join(' ')).toBe(
      `exec --json --skip-git-repo-check --sandbox read-only resume ${ID} -- go`,
    );
  });

  test.for([
    [{ type: 'restricted', entries: [{ access: 'read' }, { access: 'write' }] }, 'workspace-write'],
    [{ type: 'restricted', entries: [{ access: 'read' }] }, 'read-only'],
    [{ type: 'unrestricted' }, 'danger-full-access'],
  ])('a Codex thread that has had no turn is queued to, and %j is %s', ([file_system, mode]) => {
    const thread_settings = { permission_profile: { type: 'managed', file_system } };
    const applied = { type: 'event_msg', ordinal: 16, payload: { type: 'thread_settings_applied', thread_settings } };
    expect(factsOf({ ...codex, open: true }, [applied]).settings).toMatchObject({ mode, hasQueue: true });
  });

  test('a message that an argument cannot carry goes on standard input', () => {
    const facts = factsOf(codex, [context('workspace-write')]);
    expect(plan(facts, { message: '-' }).stdin).toBe('-');
    expect(plan({ ...facts, argumentsAreSafe: false }, { message: '%PATH%' }).args.join()).not.toContain('%');
  });

  test.for([
    ['maybe-open', { open: null }, [], {}],
    ['open-unreadable', { open: true }, [], { screen: 'none' }],
    ['screen-refused', { open: true }, [], { screen: 'refused' }],
    ['not-at-prompt', { open: true }, [], { screen: 'in-the-way' }],
    ['carried-on', { movedTo: 'b' }, [], {}],
    ['open-no-queue', { ...codex, open: true }, [context('read-only', false)], {}],
    ['open-held-back', { ...codex, open: true, reason: 'interrupted' }, [context('read-only')], {}],
    ['no-session', { id: '--last' }, [], {}],
    ['archived', { archived: true }, [], {}],
    ['no-folder', {}, [], { folder: 'missing' }],
    ['folder-refused', {}, [], { folder: 'refused' }],
    ['no-cli', {}, [], { hasCli: false }],
    ['unconfirmed', {}, [prompt('bypassPermissions')], {}],
    ['unconfirmed', codex, [context('danger-full-access')], {}],
    ['unconfirmed', codex, [context('workspace-write'), liftedBetweenTurns], {}],
    ['unconfirmed', codex, [context('external-sandbox')], {}],
  ])('is barred by %s', ([obstacle, fields, records, others]) => {
    expect(plan(factsOf(fields, records, others))).toBe(obstacle);
  });

  test.for(['!rm x', ' /logout', 'two\nlines', 'see @src', 'end\\', 'x'.repeat(501)])('does not type %j', (message) => {
    expect(plan(factsOf({ open: true }), { message })).toBe('open-untypable');
  });

  test("the plugin is the way in where keys are not, but never behind a menu or ahead of the CLI's own continue", () => {
    const wakeable = (fields = {}, screen = 'none') =>
      factsOf({ open: true, ...fields }, [], { screen, canWake: true });
    expect(plan(wakeable({}, 'ready'))).toEqual({ kind: 'keys' });
    expect(plan(wakeable())).toEqual({ kind: 'wake' });
    expect(plan(wakeable({}, 'ready'), { message: 'two\nlines' })).toEqual({ kind: 'wake' });
    expect(plan(wakeable({ dialogOpen: true }))).toBe('not-at-prompt');
    expect(decideAt(wakeable({ autoContinue: 'armed' }), RESET + MINUTE)).toBe('continues-itself');
  });

  test("the limit's menu is closed only once the limit has lifted", () => {
    const facts = factsOf({ open: true, dialogOpen: true }, [], { screen: 'limit-menu' });
    expect([decideAt(facts, NOW), decideAt(facts, RESET + MINUTE)]).toEqual(['not-at-prompt', { kind: 'keys' }]);
  });

  test('an agent that cannot be resumed is refused, with the reason', () => {
    expect(words.say(refusalOf(limited({ provider: 'gemini' }), false))).toMatch(/Gemini CLI.*whether one is open/);
  });

  test('a session on another host is refused, with the way out', () => {
    expect(words.say(refusalOf(limited({ host: 'build-box' }), true))).toMatch(/build-box.*agent-island daemon/);
  });
});

const previewFor = (facts, choices = {}, isWindows = false) =>
  previewOf(triggerFor(facts.session, choices), facts, {
    ...{ view: { ...viewOf([facts.session]), isWindows }, next: { kind: 'waiting' }, now: NOW },
    digestOf: (text) => text,
  });

test('the confirmation shows the command, the cost, and that it sticks in Codex, and covers only that message', () => {
  const facts = factsOf({ ...codex, open: true }, [context('workspace-write')]);
  const { confirmation } = previewFor(facts, { skipApprovals: true });
  expect(Object.values(consentText(words, confirmation)).join()).toMatch(
    /spend tokens.*sticks to the session.*codex queue.*--dangerously-bypass/s,
  );
  expect(previewFor(facts, { skipApprovals: true, message: 'Deploy' }).confirmation.digest).not.toBe(
    confirmation.digest,
  );
});

test('no terminal is recommended on Windows, where none can be read', () => {
  const advice = (isWindows) =>
    words.say(previewFor(factsOf({ open: true }, [], { screen: 'none' }), {}, isWindows).obstacle);
  expect([advice(false), advice(true)]).toEqual([
    expect.stringContaining('WezTerm'),
    expect.not.stringContaining('WezTerm'),
  ]);
});

test.for([
  ['working', { reason: 'tool' }],
  ['working', { reason: 'silent', open: true }],
  ['working', { reason: 'crashed' }, { reason: 'thinking' }],
  ['working', { reason: 'crashed' }, { source: 'claude:/other', reason: 'tool' }],
  ['open-elsewhere', {}, { source: 'claude:/other', open: true }],
  ['prompt', { reason: 'approval' }],
  ['moved-on', { reason: 'done', turnStartedAt: iso(RESET + 90_000) }],
  [null, { autoContinue: 'needs-enter' }],
])('the last look gives %s for %j, where another view has %j', ([reason, fields, other]) => {
  expect(reasonToHoldOff(limited(fields), { rows: other ? [limited(other)] : [], due: { reset: RESET } })).toBe(reason);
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

  const menu = `${rule}\n  What do you want to do?\n  ❯ 1. Stop and wait for limit to reset\n    2. Upgrade your plan\n  Enter to confirm · Esc to cancel\n`;
  test.for([
    ['itself', menu, true],
    ['its newer wording', menu.replace('Enter to confirm · Esc', 'enter to confirm · esc'), true],
    ['its words in the conversation', `${menu}${box('❯ ')}`, false],
    ['another menu', menu.replace('Stop and wait for limit to reset', 'Keep the changes'), false],
    ['an approval', `${rule}\n Do you want to proceed?\n ❯ 1. Yes\n   2. No\n Esc to cancel`, false],
  ])("knows the limit's menu from %s", ([, screen, isMenu]) => expect(showsLimitMenu(screen)).toBe(isMenu));
});

describe('the outcome', () => {
  const run = { ...newRun('a', triggerFor(limited()), RESET), route: 'keys', before: { key: 'turn-1' } };
  const reply = (fields = {}) => ({ type: 'assistant', message: { content: [], stop_reason: 'end_turn' }, ...fields });
  function summary(records, fields, minutes, others = {}) {
    const progress = extendProgress(
      NO_PROGRESS,
      records.flatMap((record) => claudeAdapter.eventsOf(record, false)),
      'keys',
    );
    const now = RESET + minutes * MINUTE;
    const evidence = {
      session: limited(fields),
      progress,
      alive: null,
      report: { denied: [], error: null },
      ...others,
    };
    return words.say(describeRun({ ...run, ...judge(run, evidence, now) }, viewOf([]), now));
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

  test('takes no empty reply of OpenCode for output', () => {
    const hasOutput = (parts) => {
      const messages = [{ role: 'user' }, { role: 'assistant', parts, error: { name: 'APIError' } }];
      const events = messages.flatMap((message) => opencodeAdapter.eventsOf(message, false));
      return extendProgress(NO_PROGRESS, events, 'command').output;
    };
    expect([[], [{ type: 'step-start' }], [{ type: 'text', text: 'On it' }]].map(hasOutput)).toEqual([
      false,
      false,
      true,
    ]);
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
