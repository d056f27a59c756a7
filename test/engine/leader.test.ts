import { readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Leadership } from '../../src/engine/leader.ts';
import { dataFolder } from '../../src/engine/store/data-folder.ts';
import { BIN, idleProcess, outputOf, scratchHome, spawnForTest } from '../support/home.ts';

const soon = (read) => expect.poll(read, { timeout: 25_000 });

function daemons() {
  const home = scratchHome();
  const claim = join(home.data, 'acting.json');
  async function start() {
    const child = spawnForTest(process.execPath, [BIN, 'daemon'], { env: home.env });
    const output = outputOf(child);
    await soon(output).toContain('Watching');
    return Object.assign(child, { timesLed: () => output().split('Running triggers').length - 1 });
  }
  return { home, claim, start, leader: () => JSON.parse(readFileSync(claim, 'utf8')).pid };
}

test('a claim that nobody keeps fresh is taken over, though its pid is alive', async () => {
  const { home, claim, start, leader } = daemons();
  home.write(claim, { version: 1, pid: process.pid });
  utimesSync(claim, new Date(0), new Date(0));
  const daemon = await start();
  await soon(leader).toBe(daemon.pid);
});

test.runIf(process.platform !== 'win32')(
  'a frozen leader is displaced, and leads again only once the other has gone',
  { timeout: 90_000 },
  async () => {
    const { claim, start, leader } = daemons();
    const first = await start();
    await soon(first.timesLed).toBe(1);
    const second = await start();
    first.kill('SIGSTOP');
    utimesSync(claim, new Date(0), new Date(0));
    await soon(leader).toBe(second.pid);
    first.kill('SIGCONT');
    await second.stop();
    await soon(leader).toBe(first.pid);
  },
);

test('once the claim is deleted, one process leads again', async () => {
  const { claim, start, leader } = daemons();
  const first = await start();
  await soon(first.timesLed).toBe(1);
  rmSync(claim);
  await soon(leader).toBe(first.pid);
});

test('a leader whose claim another has taken does not act, from that very moment', async () => {
  const changes = [];
  const leadership = new Leadership({ onChange: (leads) => changes.push(leads), onFailure() {} });
  onTestFinished(() => leadership.stop());
  await soon(() => leadership.leads()).toBe(true);
  writeFileSync(join(dataFolder(), 'acting.json'), JSON.stringify({ pid: idleProcess().pid }));
  expect(leadership.leads()).toBe(false);
  await soon(() => changes).toEqual([true, false]);
});
