import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pretend, standIns } from '../platform/stand-ins.ts';
import { APP, BIN, outputOf, scratchHome, spawnForTest } from '../support/home.ts';

const REPLY = `for last; do :; done; echo '"started"' > "\${last#--reply-to=}"`;

describe.runIf(process.platform !== 'win32')('start', () => {
  function mac(scripts = {}) {
    const home = scratchHome();
    home.env.ELECTRON_OVERRIDE_DIST_PATH = join(home.path, 'npm');
    home.write('npm/Electron.app/Contents/MacOS/Electron', '');
    home.write('npm/Electron.app/Contents/Info.plist', '45.0');
    pretend(home, 'darwin');
    const calls = standIns(home, { ditto: 'cp -R "$4" "$5"', plutil: '', codesign: '', open: REPLY, ...scripts });
    const callsOf = (name) => calls().filter(([program]) => program === name);
    const opened = () => callsOf('open').map((call) => call[call.indexOf('-a') + 1]);
    return { home, calls, callsOf, opened };
  }

  test('on macOS opens a copy of Electron that has our id and reasons, signed once for each release', async () => {
    const { home, calls, callsOf, opened } = mac();
    expect(await home.run([])).toMatchObject({ code: 0, stdout: expect.stringContaining('is in the tray') });
    expect(Object.fromEntries(callsOf('plutil').map(([, , key, , value]) => [key, value]))).toMatchObject({
      CFBundleIdentifier: 'app.agent-island.npm',
      NSAppSleepDisabled: 'true',
      NSDocumentsFolderUsageDescription: expect.any(String),
      NSLocalNetworkUsageDescription: expect.any(String),
    });
    expect(calls().slice(-2)).toEqual([
      expect.arrayContaining(['codesign', '-']),
      expect.arrayContaining(['open', APP]),
    ]);

    await home.run([]);
    expect(callsOf('codesign')).toHaveLength(1);
    home.write('npm/Electron.app/Contents/Info.plist', '45.1');
    await home.run([]);
    const [folder, ...older] = readdirSync(join(home.data, 'runtime'));
    expect([callsOf('codesign').length, older]).toEqual([2, []]);
    expect(opened().at(-1)).toBe(join(home.data, 'runtime', folder, 'Agent Island.app'));
  });

  test('on macOS still opens, and says what is lost, when the copy cannot be signed', async () => {
    const { home, opened } = mac({ codesign: 'echo no space left >&2; exit 1' });
    expect(await home.run([])).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/notifications: no space left/),
    });
    expect(opened()).toEqual([join(home.path, 'npm', 'Electron.app')]);
    expect(readdirSync(join(home.data, 'runtime'))).toEqual([]);
  });

  test("shows the app's own words and the terminal view when the app fails to start", async () => {
    const home = scratchHome({ DISPLAY: ':made-up' });
    pretend(home, 'linux');
    home.env.ELECTRON_OVERRIDE_DIST_PATH = home.path;
    chmodSync(home.write('electron', '#!/bin/sh\necho No usable sandbox >&2; exit 1'), 0o755);
    const output = outputOf(spawnForTest(process.execPath, [BIN], { env: home.env }));
    await expect.poll(output, { timeout: 20_000 }).toMatch(/No usable sandbox\nThe tray app stopped with the error/);
  });
});
