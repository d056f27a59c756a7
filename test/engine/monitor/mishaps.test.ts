import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchHome } from '../../support/home.ts';

describe.runIf(process.platform === 'linux')('with the poll out of reach', () => {
  function unpolledHome() {
    const home = scratchHome();
    home.settings({ thresholds: { pollSeconds: 600 } });
    return home;
  }

  test('the first Codex turn in a new home is seen', async () => {
    const home = unpolledHome();
    const watch = await home.watch();
    const session = home.codex().prompt();
    await watch.until(session, 'working/thinking');
    await watch.until(session.finish(), 'your-turn/done');
  });

  test.for(['.claude', '.claude/projects', '.claude/sessions'])('turns are seen after %s is swapped', async (name) => {
    const home = unpolledHome();
    const session = home.claude({ pid: process.pid }).prompt().finish().close();
    const watch = await home.watch();
    const folder = join(home.path, name);
    cpSync(folder, `${folder}.new`, { recursive: true });
    renameSync(folder, `${folder}.old`);
    renameSync(`${folder}.new`, folder);
    await watch.until(session.prompt(), 'working/thinking');
    await watch.until(session.run('make'), 'working/tool');
    await watch.until(session.report('waiting', 'permission prompt'), 'your-turn/approval');
    await watch.until(session.commandEnds().finish(), 'your-turn/done');
  });
});

test('a file that is mended is no longer a problem', async () => {
  const home = scratchHome();
  home.settings({ thresholds: { pollSeconds: 1 } });
  const { path } = home.claude().prompt().finish().close();
  const whole = readFileSync(path);
  const watch = await home.watch();
  const problemCount = () => expect.poll(() => watch.snapshots.at(-1).problems.length, { timeout: 15_000 });
  for (const damage of [() => writeFileSync(path, `${whole}garbled\n`), () => mkdirSync(path)]) {
    rmSync(path);
    damage();
    await problemCount().toBe(1);
    rmSync(path, { recursive: true });
    writeFileSync(path, whole);
    await problemCount().toBe(0);
  }
});
