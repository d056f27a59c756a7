import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { launch, working } from './launch.ts';

test('the settings install a command that works with no Node on the PATH', async () => {
  const app = await launch();
  working(app.home, { title: 'Publish' });
  const page = await app.openSettings('General');
  await page.getByRole('button', { name: 'Install the command' }).click();
  await page.getByText(/^Installed/).waitFor();
  const { stdout } = await execa(join(app.home.path, '.local/bin/agent-island'), ['status', '--json'], {
    env: { ...app.home.env, PATH: join(app.home.path, 'bin') },
    extendEnv: false,
  });
  expect(JSON.parse(stdout).sessions).toMatchObject([{ title: 'Publish', state: 'working' }]);
});

test('another program of that name is left alone, and the field says so', async () => {
  const app = await launch();
  const other = app.home.write('.local/bin/agent-island', 'mine');
  const page = await app.openSettings('General');
  await page.getByRole('button', { name: 'Install the command' }).click();
  expect(await page.getByRole('alert').textContent()).toContain('left alone');
  expect(readFileSync(other, 'utf8')).toBe('mine');
});
