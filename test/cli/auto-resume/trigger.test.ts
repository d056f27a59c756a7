import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, iso } from '../../../src/core/time.ts';
import { eventually, machine } from './machine.ts';

vi.setConfig({ testTimeout: 90_000 });

const isPosix = process.platform !== 'win32';
const refusal = async (box, ...args) => {
  const { exitCode, stderr } = await box.start(['trigger', ...args]);
  expect(exitCode).toBe(1);
  return stderr;
};
async function armed(options = {}, ...flags) {
  const box = machine(options);
  const reset = box.meetsLimit();
  const printed = await box.trigger('add', box.id, '--after-reset', ...flags);
  return { ...box, reset, printed };
}
const isActing = (box) => eventually(async () => expect(await box.trigger('list')).not.toContain('neither does now'));

test('a reset that passes during sleep resumes the session once, word for word, in its own folder and mode', async () => {
  const message = `--go on; "$(touch x)" %PATH% & 订单\nsecond line`;
  const box = await armed({}, `--message=${message}`);
  expect(box.printed).toContain('neither does now');
  const daemon = box.daemon();
  await isActing(box);
  expect(box.calls()).toEqual([]);

  box.setClockAhead(9 * HOUR);
  await eventually(() => expect(daemon.printed()).toContain('then handed back control'));
  expect(daemon.printed().match(/Auto-resume|has lifted/g)).toEqual(['Auto-resume']);
  expect((await box.start(['status', '--json']).then(({ stdout }) => JSON.parse(stdout))).sessions).toMatchObject([
    { reason: 'done', open: false, needsYou: true, trigger: { startedTurn: true } },
  ]);
  const args = ['-p', '--resume', box.id, '--permission-mode', 'acceptEdits', '--output-format', 'json'];
  expect(box.calls()).toEqual([{ args, message, cwd: box.project, pid: expect.any(Number) }]);
  expect(await box.list()).toMatchObject([
    { enabled: true, nextRunAt: null, history: [{ outcome: 'ended', resumed: true }] },
  ]);
});

test('status, list and a dry run fire nothing', async () => {
  const box = await armed();
  box.setClockAhead(2 * HOUR);
  await box.start(['status']);
  expect(await box.trigger('list')).toContain('Due now');
  expect(await box.trigger('run', box.id, '--dry-run')).toContain(`claude -p --resume ${box.id}`);
  expect(box.calls()).toEqual([]);
});

test('a session that has left the list is still resumed', async () => {
  const box = machine();
  box.meetsLimit(3 * DAY);
  utimesSync(box.transcript, new Date(Date.now() - 3 * DAY), new Date(Date.now() - 3 * DAY));
  await box.trigger('add', box.id, '--after-reset');
  box.setClockAhead(2 * HOUR);
  box.start(['daemon']);
  await eventually(() => expect(box.attempts()).toMatchObject([{ outcome: 'ended' }]));
});

test("a run gets its own session's root, not the one that the daemon inherited", async () => {
  const box = machine({ root: 'work' });
  const root = join(box.home, 'work');
  mkdirSync(box.data);
  writeFileSync(
    join(box.data, 'config.json'),
    JSON.stringify({ version: 1, homes: [{ provider: 'claude', path: root, label: 'Work' }] }),
  );
  box.meetsLimit();
  await box.trigger('add', box.id, '--after-reset');
  await box.start(['trigger', 'run', box.id], { CLAUDE_CONFIG_DIR: join(box.home, 'other') });
  expect(box.calls()).toMatchObject([{ root }]);
});

test('a root variable that already names the usual folder is passed on', async () => {
  const box = await armed();
  const root = join(box.home, '.claude');
  await box.start(['trigger', 'run', box.id], { CLAUDE_CONFIG_DIR: root });
  expect(box.calls()).toMatchObject([{ root }]);
});

test('a run outlives the daemon, and can be stopped', async () => {
  const box = await armed();
  box.setClockAhead(2 * HOUR);
  const daemon = box.daemon({ FAKE_TURN: 'endless' });
  await eventually(() => expect(box.attempts()).toMatchObject([{ outcome: 'running' }]));
  daemon.process.kill('SIGKILL');
  await daemon.process;
  expect(await box.list()).toMatchObject([{ running: true, warnings: [] }]);
  expect((await box.start(['trigger', 'run', box.id])).stdout).toContain('Skipped');

  await box.trigger('stop', box.id);
  await eventually(async () => expect((await box.list())[0].history.at(-1).summary).toContain('stopped by you'));
  expect(JSON.parse((await box.start(['status', '--json'])).stdout).sessions).toMatchObject([
    { reason: 'interrupted', needsYou: false },
  ]);
  expect(box.calls()).toHaveLength(1);
});

test('only a prompt from the user, not our own, starts the count of runs again', async () => {
  const box = machine();
  box.prompts();
  box.says('Done.');
  await box.trigger('add', box.id, '--every', '1', '--max-runs', '2');
  box.start(['daemon']);
  for (const run of [1, 2, 3]) {
    expect(await box.list()).toMatchObject([{ enabled: true }]);
    box.setClockAhead(run * HOUR);
    await eventually(() => expect(box.attempts()[run - 1]?.outcome).toBe('ended'));
    if (run === 1) box.prompts();
    if (run === 1) box.says('Done again.');
  }
  expect(await box.list()).toMatchObject([{ enabled: false, status: 'Paused after 2 runs with no prompt from you' }]);
  expect(await box.trigger('edit', box.id, '--max-runs', '50')).toContain('Paused after 2 runs');
});

describe('running without approvals', () => {
  test.for([
    ['chosen', 'default', ['--skip-approvals']],
    ['inherited', 'bypassPermissions', []],
  ])('needs a confirmation when %s', async ([, mode, flags]) => {
    const box = machine({ mode });
    box.meetsLimit();
    const add = ['add', box.id, '--after-reset', ...flags];
    expect(await refusal(box, ...add)).toMatch(/spend tokens.*--permission-mode bypassPermissions.*--confirm/s);
    expect(await box.list()).toEqual([]);
    await box.trigger(...add, '--confirm');
    expect(await refusal(box, 'edit', box.id, '--message=Deploy')).toContain('--confirm');
    await box.trigger('run', box.id);
    expect(box.calls()[0].args).toContain('bypassPermissions');
  });

  test('is refused when the session took it up after the trigger was made', async () => {
    const box = await armed({ mode: 'default' });
    expect(box.printed).toContain('edits that need approval will be denied');
    box.prompts('bypassPermissions');
    box.says('Done.');
    expect((await box.start(['trigger', 'run', box.id])).stdout).toContain('not confirmed');
    expect(box.calls()).toEqual([]);
  });
});

describe('pitfalls', () => {
  test('a reset is read in the zone that the message names', async () => {
    const box = machine();
    const at = new Date();
    at.setUTCHours(24 + 9, 43, 0, 0);
    box.prompts();
    box.says("You've hit your limit · resets 8pm (Asia/Tokyo)", {
      isApiErrorMessage: true,
      error: 'rate_limit',
      timestamp: at,
    });
    box.setClockAhead(at - Date.now());
    const { stdout } = await box.start(['trigger', 'add', box.id, '--after-reset', '--json'], {
      TZ: 'America/Chicago',
    });
    expect(JSON.parse(stdout).nextRunAt).toBe(iso(at.getTime() + 78 * 60_000 + 5000));
  });

  test('a CLI that exits with 0 and writes nothing has not resumed, and three failures pause the trigger', async () => {
    const box = await armed();
    for (let run = 0; run < 3; run++) {
      const { stdout, exitCode } = await box.start(['trigger', 'run', box.id], { FAKE_TURN: 'nothing' });
      expect([stdout, exitCode]).toEqual([expect.stringContaining('Not resumed: outcome unknown'), 1]);
    }
    expect(await box.list()).toMatchObject([{ enabled: false, status: 'Paused after 3 failures in a row' }]);
  });

  test.runIf(isPosix)(
    "a missing CLI is a warning and then a failure, unless the login shell's PATH has it",
    async () => {
      const box = await armed();
      renameSync(box.bin, `${box.bin}2`);
      expect(await box.trigger('list')).toContain('The program "claude" is on neither');
      expect((await box.start(['trigger', 'run', box.id])).stdout).toContain('Not resumed. The program "claude"');
      writeFileSync(join(box.home, '.profile'), `export PATH="${box.bin}2:$PATH"\n`);
      expect(await box.trigger('run', box.id)).toContain('Resumed');
    },
  );

  test('a missing folder is named', async () => {
    const box = await armed();
    rmSync(box.project, { recursive: true });
    expect((await box.start(['trigger', 'run', box.id])).stdout).toContain(`folder is missing: ${box.project}`);
  });

  test('a turn that was wound up near the limit counts as stopped by it', async () => {
    const box = machine();
    box.prompts();
    box.write({ type: 'user', isMeta: true, usageLimitNote: 'wrap_up', message: { content: 'Wrap up.' } });
    box.says('Here is what remains.');
    expect(await box.trigger('add', box.id, '--after-reset')).toContain('The reset of this limit is not known');
  });

  test('talk about limits schedules nothing', async () => {
    const box = machine();
    box.prompts();
    box.says("You've hit your limit · resets 8pm (Asia/Tokyo)");
    await box.trigger('add', box.id, '--after-reset');
    expect(await box.list()).toMatchObject([{ nextRunAt: null, warnings: [] }]);
  });

  test.for([
    ['/rate-limit-options to re-arm', 'skipped'],
    ['Claude Code exited during the wait, so the task will not resume on its own when the usage limit resets', 'ended'],
  ])('after "Automatic continue cancelled · %s" the attempt is %s', async ([cause, outcome]) => {
    const box = await armed();
    box.write({ type: 'system', subtype: 'informational', content: `Automatic continue cancelled · ${cause}` });
    box.setClockAhead(2 * HOUR);
    box.start(['daemon']);
    await eventually(() => expect(box.attempts()).toMatchObject([{ outcome }]));
  });

  test('with no trigger, the lifting of a limit is told and nothing is sent', async () => {
    const box = await armed();
    const daemon = box.daemon();
    await isActing(box);
    await box.trigger('remove', box.id);
    box.setClockAhead(2 * HOUR);
    await eventually(() => expect(daemon.printed()).toContain('The usage limit has lifted'));
    expect(box.calls()).toEqual([]);
  });
});

describe('the store', () => {
  test('keeps order, switches and choices', async () => {
    const box = await armed();
    const { id } = JSON.parse(await box.trigger('add', box.id, '--every', '2.5', '--json'));
    expect(await refusal(box, 'disable', box.id)).toContain('matches 2 triggers');
    await box.trigger('move', id, '1');
    await box.trigger('edit', id, '--message=Run the tests');
    await box.trigger('disable', id);
    expect(await box.list()).toMatchObject([
      { id, hours: 2.5, message: 'Run the tests', enabled: false },
      { nextRunAt: iso(box.reset + 5000) },
    ]);
    if (isPosix) expect(statSync(box.ledgerFile).mode & 0o077).toBe(0);
  });

  test('reads numbers and durations as people type them', async () => {
    const box = machine();
    box.meetsLimit();
    const typed = ['--every', '1h30m', '--for', '90m', '--max-runs', '1,000', '--json'];
    expect(JSON.parse(await box.trigger('add', box.id, ...typed))).toMatchObject({
      hours: 1.5,
      forHours: 1.5,
      maxRuns: 1000,
    });
  });

  test('keeps an entry that it does not understand, and fires the others', async () => {
    const box = await armed();
    const ledger = box.ledger();
    const [own] = ledger.triggers;
    const strangers = [
      { ...own, id: 'aa', provider: 'future', source: 'future:/x', uid: 'future:/x#1', sessionId: '1', promised: null },
      { id: 'bb', mode: 'lunar' },
    ];
    writeFileSync(box.ledgerFile, JSON.stringify({ ...ledger, triggers: [...strangers, own] }));
    const { stdout, stderr } = await box.start(['trigger', 'list']);
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('cannot resume future'),
      expect.stringContaining('triggers.json'),
    ]);
    box.setClockAhead(2 * HOUR);
    box.daemon();
    await eventually(() => expect(box.attempts()).toMatchObject([{ outcome: 'ended' }]));
    expect(box.ledger().triggers).toMatchObject([{ provider: 'future' }, strangers[1], { id: own.id }]);
  });

  test('deletes a trigger with its history', async () => {
    const box = await armed();
    await box.trigger('run', box.id);
    await box.trigger('remove', box.id);
    expect(box.ledger()).toMatchObject({ triggers: [], attempts: [] });
    expect(readdirSync(join(box.data, 'attempts'))).toEqual([]);
  });

  test('refuses bad choices by name', async () => {
    const box = machine();
    box.meetsLimit();
    expect(await refusal(box, 'add', box.id)).toContain('Say when');
    expect(await refusal(box, 'add', box.id, '--every', 'often')).toContain('The interval must be');
    expect(await refusal(box, 'add', box.id, '--after-reset', `--message=${'x'.repeat(4001)}`)).toContain(
      'longer than 4000',
    );
    expect(await refusal(box, 'add', 'nobody', '--after-reset')).toContain('No session');
  });

  test('reads a file saved with a BOM and CRLF, and never overwrites a damaged one', async () => {
    const box = await armed();
    const saved = readFileSync(box.ledgerFile, 'utf8');
    writeFileSync(box.ledgerFile, `\ufeff${saved.replaceAll('\n', '\r\n')}`);
    expect(await box.list()).toHaveLength(1);
    writeFileSync(box.ledgerFile, saved.slice(0, -20));
    expect(await refusal(box, 'add', box.id, '--after-reset')).toContain('triggers.json is repaired');
    expect(readFileSync(box.ledgerFile, 'utf8')).toBe(saved.slice(0, -20));
  });
});
