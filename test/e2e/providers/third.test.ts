import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { outputOf, scratchHome, spawnForTest } from '../../support/home.ts';

const PROJECT = resolve(import.meta.dirname, '../../..');

/** An agent with no optional ability. */
const WREN = `
import { asText, asTime } from '../../../core/json.ts';
import { rosette } from '../../../core/outline.ts';
import { ended } from '../../../core/state/events.ts';
import { JsonlStore } from '../jsonl/jsonl-store.ts';
import type { JsonlLayout } from '../jsonl/layout.ts';
import type { Provider } from '../provider.ts';
import { rootNamedBy } from '../root-variable.ts';

const layout: JsonlLayout = {
  folder: 'chats',
  idOf: (name) => name.replace('.log', ''),
  enters: () => false,
  adapter: {
    idOf: () => null,
    timeOf: ({ at }) => asTime(at),
    unknownType: () => null,
    redaction: { codes: 'at', values: 'resets', texts: 'said asks', emptied: '', markers: /^$/g },
    eventsOf({ said, asks, resets }) {
      if (said) return [{ kind: 'start', automatic: false }, { kind: 'facts', facts: { prompt: asText(said), cwd: '/nest' } }];
      if (resets) return [ended('limited', 'sure', null, asTime(resets))];
      return [{ kind: 'output', reply: null, reopens: true, calls: [{ id: '1', kind: 'approval', detail: String(asks) }] }];
    },
  },
};

export const wren: Provider = {
  id: 'wren',
  name: 'Wren',
  mark: rosette(8, 0.66, 0.24, 30),
  program: 'wren',
  ...rootNamedBy('WREN_HOME', '.wren'),
  openSessions: (source, changed) => new JsonlStore(layout, source, changed),
};
`;

/** Builds a copy of the project with that folder added, and its name in the list. */
async function buildWithWren(copy) {
  for (const name of ['src', 'assets', 'package.json', 'tsconfig.json', 'vite.config.ts', 'test/e2e/app.ts'])
    cpSync(join(PROJECT, name), join(copy.path, name), { recursive: true });
  symlinkSync(join(PROJECT, 'node_modules'), join(copy.path, 'node_modules'), 'junction');
  copy.write('src/engine/providers/wren/index.ts', WREN);
  const list = join(copy.path, 'src/engine/providers/index.ts');
  const source = readFileSync(list, 'utf8').replace(/(PROVIDERS: Provider\[\] = \[)/, '$1wren, ');
  writeFileSync(list, `import { wren } from './wren/index.ts';\n${source}`);
  await execa('tsc', { cwd: copy.path, preferLocal: true });
  await execa('vite', ['build', '--app', '--logLevel', 'warn'], {
    cwd: copy.path,
    preferLocal: true,
    env: { NODE_ENV: 'production' },
  });
}

test('a provider is a folder and one line, and no view offers what it cannot do', async () => {
  const copy = scratchHome();
  await buildWithWren(copy);
  const { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS } = process.env;
  const home = scratchHome({ DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS });
  const at = Date.now() - 5000;
  const chat = (name, ...records) =>
    home.write(`.wren/chats/${name}.log`, records.map((record) => `${JSON.stringify({ at, ...record })}\n`).join(''));
  chat('one', { said: 'Gather twigs' }, { asks: 'fly south' });
  chat('two', { said: 'Line the nest' }, { resets: at + 3_600_000 });

  const bin = join(copy.path, 'dist/cli/agent-island.cjs');
  const run = (...args) =>
    execa(process.execPath, [bin, ...args], { env: home.env, extendEnv: false, reject: false, all: true });
  const { providers, sessions } = JSON.parse((await run('status', '--json')).stdout);
  expect(providers.wren).toBe('stalled');
  expect(sessions.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject([
    { id: 'one', provider: 'wren', reason: 'approval', open: null, request: { answerable: false } },
    { id: 'two', provider: 'wren', reason: 'limited' },
  ]);
  expect((await run('status')).stdout).toMatch(/Wren.*Gather twigs|Gather twigs.*Wren/s);
  const watcher = spawnForTest(process.execPath, [bin, 'watch'], { env: home.env });
  await expect.poll(outputOf(watcher), { timeout: 30_000 }).toContain('Line the nest');
  expect((await run('doctor')).stdout).toMatch(/Wren[\s\S]*2 (transcripts|sessions)/);
  expect(await run('report')).toMatchObject({ exitCode: 0, stderr: '' });
  expect((await run('explain', 'one', '--redact')).stdout).toContain('"provider":"wren"');
  for (const refused of [
    ['answer', 'one', '--allow'],
    ['send', 'two', '--message', 'Go on'],
    ['trigger', 'add', 'two', '--after-reset'],
  ]) {
    const { exitCode, all } = await run(...refused);
    expect({ refused, failed: exitCode !== 0, all }).toEqual({
      refused,
      failed: true,
      all: expect.stringMatching(/Wren|in its terminal/),
    });
  }

  const { startApp } = await import(join(copy.path, 'test/e2e/app.ts'));
  const app = await startApp({ env: home.env });
  onTestFinished(() => app.electron.close());
  const popover = await app.openPopover();
  for (const title of ['Gather twigs', 'Line the nest']) await popover.getByText(title).first().waitFor();
  const actions = popover.getByRole('button', {
    name: /allow|deny|resume|reply|reopen|copy.*command/i,
    includeHidden: true,
  });
  expect(await actions.allInnerTexts()).toEqual([]);
});
