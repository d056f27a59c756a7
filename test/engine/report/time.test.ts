import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { newRun } from '../../../src/core/auto-resume/runs.ts';
import { HOUR, iso, MINUTE } from '../../../src/core/time.ts';
import { onDayAxis } from '../../../src/ui/report/axis.ts';
import { describeEpisode, storyHeading } from '../../../src/ui/report/story-text.ts';
import { ledgerOf, triggerFor } from '../../core/auto-resume/support.ts';
import { historyHome, minutes, time } from '../../support/history.ts';
import { CLAUDE_AND_CODEX, session as row } from '../../support/sessions.ts';

const figures = async (home, options = {}) => minutes((await home.report(options)).time);
const told = ({ story }) => [
  storyHeading(words, story),
  ...story.episodes.map((episode) => describeEpisode(words, episode, story)),
];

describe.for(CLAUDE_AND_CODEX)('%s', (provider) => {
  test('a wait counts once the user answers, and a session that is left adds nothing', async () => {
    const home = historyHome();
    const session = home[provider]();
    home.turn(session, '09:00', '09:20');
    home.turn(session, '10:00', '10:10');
    expect(await figures(home)).toEqual({ working: 30, waiting: 40, stopped: 0 });
    home.turn(session, '10:30', '10:35', 1);
    expect(await figures(home, { now: time('12:00', 1), days: 2 })).toEqual({ working: 35, waiting: 40, stopped: 0 });
  });

  test('a night from 18:00 to 09:00 is a wait like any other', async () => {
    const home = historyHome();
    home.turn(home.turn(home[provider](), '17:50', '18:00', -1), '09:00', '09:10');
    expect(await figures(home, { days: 2 })).toEqual({ working: 20, waiting: 15 * 60, stopped: 0 });
  });

  test('a question that is still open has waited since it was asked, however long ago', async () => {
    const home = historyHome();
    home.at('18:00', -3);
    const session = home[provider]().prompt().ask('Which one?');
    const [{ uid }] = (await home.report({ days: 4 })).lanes;
    utimesSync(session.path, time('18:00', -3) / 1000, time('18:00', -3) / 1000);
    const live = [row({ uid, reason: 'question', since: iso(time('18:00', -3)) })];
    const report = await home.report({ now: time('09:00'), live });
    expect(minutes(report.time).waiting).toBe(9 * 60);
    expect(told(report)[1]).toBe('It asked for your answer at Sat 18:00, 2 d 15 h ago.');
  });

  test('an answer in the morning ends the night, which the session spent asking', async () => {
    const home = historyHome();
    home.at('18:00', -1);
    const session = home[provider]().prompt().ask('Which one?');
    home.at('09:00');
    session.commandEnds().run('npm test');
    expect(told(await home.report({ now: time('09:05') }))).toEqual([
      'While you were away, Mon 18:00 to 09:00',
      'It asked for your answer at Mon 18:00. It waited 15 h for your answer.',
    ]);
  });

  test('an error costs the night, whether its session is open or closed', async () => {
    const home = historyHome();
    home.at('23:00', -1);
    home[provider]().prompt().fail('API Error: 500');
    const [{ uid }] = (await home.report({ days: 2 })).lanes;
    const lost = async (open) => {
      const live = [row({ uid, reason: 'error', state: 'idle', since: iso(time('23:00', -1)), open })];
      return (await figures(home, { now: time('08:00'), days: 2, live })).stopped;
    };
    expect([await lost(true), await lost(false)]).toEqual([9 * 60, 9 * 60]);

    home.turn(home[provider](), '07:00', '07:05');
    expect([await lost(true), await lost(false)]).toEqual([9 * 60 - 5, 8 * 60]);
  });

  test('a try that only meets the same outage is no work, and no resume', async () => {
    const home = historyHome();
    home.at('01:00');
    const session = home[provider]().prompt().fail('API Error: 500');
    home.at('02:00');
    session.prompt();
    home.at('02:07');
    session.fail('API Error: 500');
    home.turn(session, '03:00', '03:05');
    const { time: spent, lanes } = await home.report();
    expect(minutes(spent)).toEqual({ working: 5, waiting: 0, stopped: 120 });
    expect(lanes[0].marks.map(({ kind }) => kind)).toEqual(['error', 'error', 'resumed']);
  });

  test('a CLI that died is not said to have gone quiet', async () => {
    const home = historyHome();
    home.at('09:00');
    home[provider]().prompt().run('npm test');
    const live = [row({ uid: (await home.report()).lanes[0].uid, reason: 'crashed', open: false })];
    expect(told(await home.report({ live }))[1]).toContain('Its CLI ended in mid-turn');
  });

  test('a minute counts once, however many sessions run, and work outranks waiting', async () => {
    const home = historyHome();
    const first = home.turn(home[provider](), '09:00', '09:20');
    home.turn(home[provider](), '09:10', '09:30');
    home.turn(first, '09:45', '09:50');
    const report = await home.report();
    expect(minutes(report.time)).toEqual({ working: 35, waiting: 15, stopped: 0 });
    expect(minutes(report.sessionTime)).toEqual({ working: 45, waiting: 25, stopped: 0 });
    expect(report.lanes.map((lane) => minutes(lane.time))).toEqual([
      { working: 25, waiting: 25, stopped: 0 },
      { working: 20, waiting: 0, stopped: 0 },
    ]);
  });

  test('a limit costs the time until its reset, or until the session goes on', async () => {
    const home = historyHome();
    const session = home[provider]();
    home.at('01:00');
    session.prompt();
    home.at('01:10');
    session.hitLimit(time('03:00'));
    expect((await figures(home, { now: time('02:00') })).stopped).toBe(50);
    expect((await figures(home)).stopped).toBe(110);
    home.turn(session, '04:00', '04:05');
    const { time: spent, lanes } = await home.report();
    expect(minutes(spent)).toEqual({ working: 15, waiting: 0, stopped: 170 });
    expect(lanes[0].marks).toMatchObject([
      { kind: 'limited', at: time('01:10'), resetsAt: time('03:00') },
      { kind: 'resumed', at: time('04:00') },
    ]);
  });

  test('an abandoned weekly limit costs a day at most', async () => {
    const home = historyHome();
    home.at('20:00');
    home[provider]().prompt().hitLimit(time('20:00', 6));
    expect((await figures(home)).stopped).toBe(239);
    expect((await figures(home, { now: time('23:00', 1) })).stopped).toBe(20 * 60);
    expect((await figures(home, { now: time('23:00', 5), days: 30 })).stopped).toBe(24 * 60);
  });

  test('a question waits for the user, and an unanswered one for half an hour', async () => {
    const home = historyHome();
    const session = home[provider]();
    home.at('09:00');
    session.prompt();
    home.at('09:05');
    session.ask('Which one?');
    expect(await figures(home)).toEqual({ working: 5, waiting: 30, stopped: 0 });
    home.at('11:05');
    session.commandEnds();
    home.at('11:06');
    session.finish();
    expect(await figures(home)).toEqual({ working: 6, waiting: 120, stopped: 0 });
  });

  test('a killed turn ends at its last record, and a long silence is not work', async () => {
    const home = historyHome();
    const session = home[provider]();
    home.at('09:00');
    session.prompt();
    home.at('09:05');
    session.run('npm test');
    home.turn(session, '09:25', '09:26');
    home.at('09:26');
    session.prompt().run('npm test');
    home.at('15:00');
    session.commandEnds().finish();
    expect(await figures(home)).toEqual({ working: 6, waiting: 0, stopped: 0 });
  });

  test('a turn across midnight is shared between its days', async () => {
    const home = historyHome();
    const session = home[provider]();
    home.at('23:50', -1);
    session.prompt();
    home.at('00:15');
    session.finish();
    const { days } = await home.report({ days: 2 });
    expect(days.map((day) => minutes(day.time).working)).toEqual([10, 15]);
    expect(days.map((day) => day.tokens.output > 0)).toEqual([false, true]);
  });
});

test('an approval is a wait where the transcript shows one', async () => {
  const home = historyHome();
  home.at('09:00');
  const claude = home.claude().prompt();
  const content = [{ type: 'tool_use', id: 'call', name: 'Bash', input: {} }];
  claude.write({ type: 'assistant', timestamp: iso(time('09:01')), message: { id: 'reply', content } });
  claude.write({ type: 'call-started', timestamp: iso(time('10:01')), toolUseId: 'call' });
  home.at('10:05');
  claude.finish();
  home.at('12:00');
  const codex = home.codex().prompt().run('npm publish', { sandbox_permissions: 'require_escalated' });
  home.at('12:45');
  codex.commandEnds().finish();
  expect(await figures(home)).toEqual({ working: 5, waiting: 105, stopped: 0 });
});

test('an open session waits for a user who is away, until it is seen, closed or passed over', async () => {
  const home = historyHome();
  home.turn(home.claude(), '01:00', '01:10');
  const [{ uid }] = (await home.report()).lanes;
  const waiting = async (fields, now = time('08:10')) =>
    (await figures(home, { now, live: [row({ uid, reason: 'done', since: iso(time('01:10')), ...fields })] })).waiting;
  expect(await waiting({})).toBe(7 * 60);
  expect(await waiting({}, time('20:10'))).toBe(19 * 60);
  for (const fields of [{ open: false }, { open: null }, { needsYou: false }]) expect(await waiting(fields)).toBe(0);
  home.turn(home.codex(), '02:00', '02:10');
  expect(await waiting({})).toBe(50);
});

test('a message that auto-resume typed is not the user coming back', async () => {
  const home = historyHome();
  home.at('01:00');
  const session = home.codex().prompt().hitLimit(time('03:00'));
  home.turn(session, '03:01', '03:20');
  const [{ uid }] = (await home.report()).lanes;
  const attempt = newRun('a1', triggerFor(row({ uid })), time('03:00:50'));
  home.write('data/triggers.json', { version: 2, ...ledgerOf(), attempts: [{ ...attempt, route: 'keys' }] });
  expect((await home.report({ now: time('08:00') })).story).toMatchObject({ kind: 'away', from: time('01:00') });
});

test('nobody waits between the runs of a script', async () => {
  const home = historyHome();
  for (const session of [home.claude({ headless: true }), home.codex({ meta: { originator: 'codex_exec' } })]) {
    home.turn(session, '09:00', '09:10');
    home.turn(session, '10:00', '10:10');
  }
  expect(await figures(home)).toEqual({ working: 20, waiting: 0, stopped: 0 });
});

test('a script that keeps failing loses its night once, and an error costs a day at most', async () => {
  const home = historyHome();
  for (const clock of ['01:00', '02:00', '03:00']) {
    home.at(clock);
    home.claude({ headless: true }).prompt().fail('API Error: 500');
  }
  const lostBy = async (now) => minutes((await home.report({ now, days: 30 })).sessionTime).stopped;
  expect([await lostBy(time('08:00')), await lostBy(time('08:00', 5))]).toEqual([7 * 60, 26 * 60]);
});

test('a subagent works in the lane of its parent', async () => {
  const home = historyHome();
  const parent = home.turn(home.codex(), '09:00', '09:05');
  const child = home.turn(home.codex({ meta: { parent_thread_id: parent.id } }), '09:04', '09:30');
  home.turn(home.codex({ meta: { parent_thread_id: child.id } }), '09:20', '09:40');
  home.turn(parent, '09:50', '09:55');
  const { lanes, sessions } = await home.report();
  expect(lanes.map((lane) => [lane.id, minutes(lane.time)])).toEqual([
    [parent.id, { working: 45, waiting: 10, stopped: 0 }],
  ]);
  expect(sessions.map(({ id, tokens }) => [id, tokens.output])).toEqual([[parent.id, 4 * 1800]]);
});

test('a reset that is given only in words is read', async () => {
  const home = historyHome({ TZ: 'UTC' });
  home.at('01:00');
  home.claude().prompt().fail("You've hit your limit · resets 12pm (Asia/Tokyo)", { error: 'rate_limit' });
  expect((await figures(home)).stopped).toBe(120);
});

test('the story of a night says what stopped and why, most pressing first', async () => {
  const home = historyHome();
  home.at('22:50', -1);
  const [done, broken, resumed] = [home.claude(), home.codex(), home.claude()].map((session) => session.prompt());
  home.at('23:10', -1);
  done.finish();
  broken.fail('Stream disconnected');
  resumed.hitLimit(time('03:00'));
  const origin = { kind: 'auto-continuation' };
  resumed.write({ type: 'user', timestamp: iso(time('03:01')), isMeta: true, origin, message: { content: 'Go on' } });
  home.at('03:21');
  resumed.finish();
  expect(told(await home.report({ now: time('08:00') }))).toEqual([
    'Since you left at Mon 22:50',
    'Worked 20 min. It stopped on an error at Mon 23:10 (Stream disconnected).',
    'Worked 40 min. It hit a usage limit at Mon 23:10 and resumed at 03:01. It handed back to you at 03:21, 4 h 39 min ago.',
    'Worked 20 min. It handed back to you at Mon 23:10, 8 h 50 min ago.',
  ]);

  home.turn(done, '08:01', '08:02');
  const later = told(await home.report({ now: time('08:05') }));
  expect(later[0]).toBe('While you were away, Mon 22:50 to 08:01');
  expect(later).toHaveLength(4);
  const evening = await home.report({ now: time('23:00') });
  expect(told(evening)).toEqual(later);
  expect(told({ story: evening.laterStory })[0]).toBe('Since you left at 08:01');
  expect(told(await home.report({ now: time('12:00', 3), lastDay: time('12:00') }))[0]).toBe('What happened');
});

test('a session that waits now is not called at work', async () => {
  const home = historyHome();
  home.turn(home.codex(), '01:00', '01:10');
  home.at('07:50');
  const waiter = home.claude({ headless: true }).prompt();
  home.turn(home.codex(), '08:00', '08:01');
  home.at('08:02');
  waiter.run('npm publish');
  const { uid } = (await home.report()).lanes.find(({ id }) => id === waiter.id);
  const live = [row({ uid, reason: 'approval', since: iso(time('08:02')) })];
  const { story } = await home.report({ now: time('08:10'), live });
  expect(story.episodes[0]).toMatchObject({ uid, outcome: 'asking', at: time('08:02') });
});

test('a day’s bars lie where the work was, also on a day when the clocks change', async () => {
  const home = historyHome({ TZ: 'Europe/Berlin' });
  const daysToChange = 138;
  for (const day of [daysToChange - 1, daysToChange]) home.turn(home.claude(), '09:45', '10:15', day);
  const { days } = await home.report({ now: time('23:00', daysToChange), days: 2 });
  expect(days.map(({ from, to }) => (to - from) / HOUR)).toEqual([24, 25]);
  const bar = [{ kind: 'working', from: 9.75 * HOUR, to: 10.25 * HOUR }];
  expect(days.map(onDayAxis)).toEqual([bar, bar]);
});

test('sessions are named by repository, worktree, branch and account', async () => {
  const home = historyHome();
  home.write('fix-login/.git', `gitdir: ${join(home.path, 'shop', '.git', 'worktrees', 'fix-login')}\n`);
  home.turn(home.claude({ cwd: join(home.path, 'fix-login'), branch: 'login' }), '09:00', '09:10');
  const report = await home.report({ homes: [{ provider: 'claude', path: home.claudeRoot, label: 'work' }] });
  const named = [{ repository: 'shop', worktree: 'fix-login', branch: 'login', account: 'work' }];
  expect(report).toMatchObject({ lanes: named, sessions: named, story: { episodes: named } });
  expect(report.projects).toMatchObject([{ repository: 'shop', worktree: 'fix-login' }]);
});

test('a turn that moves to the background stays one lane, and goes on there', async () => {
  const home = historyHome();
  // A file's birth is by the real clock.
  const now = vi.getRealSystemTime();
  vi.setSystemTime(now - 10 * MINUTE);
  const left = home.claude({ id: 'a' }).prompt();
  vi.setSystemTime(now);
  left.run('npm test');
  const moved = home.claude({ id: 'b' });
  home.write(moved.path, readFileSync(left.path));
  left.write({ type: 'continued-in', continuedInSessionId: moved.id });
  vi.setSystemTime(now + 20 * MINUTE);
  moved.finish();
  const { lanes } = await home.report({ now: now + 21 * MINUTE, days: 2 });
  expect(lanes.map(({ id, time }) => [id, Math.round(minutes(time).working)])).toEqual([['b', 30]]);
});

test('a command that the user runs at a limit does not end the stop, and a turn limit ends a turn', async () => {
  const home = historyHome();
  home.at('01:00');
  const message = { content: '<bash-stdout>ok</bash-stdout>' };
  home
    .claude()
    .prompt()
    .hitLimit(time('03:00'))
    .write({ type: 'user', turnOrigin: 'human', timestamp: iso(time('01:30')), message })
    .write({ type: 'system', subtype: 'turn_duration', timestamp: iso(time('01:30')) });
  home
    .claude()
    .prompt()
    .run('ls')
    .write({ attachment: { type: 'max_turns_reached' }, type: 'attachment' });
  const report = await home.report();
  expect(minutes(report.time).stopped).toBe(120);
  expect(report.story.episodes.map(({ outcome }) => outcome)).toEqual(['limited', 'done']);
});
