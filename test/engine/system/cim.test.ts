import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cimProbe } from '../../../src/system/processes/cim.ts';
import { standIns } from '../../platform/stand-ins.ts';
import { scratchHome } from '../../support/home.ts';

test.runIf(process.platform !== 'win32')('a PowerShell that fails once is asked again', async () => {
  const home = scratchHome();
  const failed = join(home.path, 'failed');
  const calls = standIns(home, {
    powershell: `test -e '${failed}' || { touch '${failed}'; exit 1; }; echo '{"pid":8,"name":"a.exe"}'; echo end`,
  });
  vi.stubEnv('PATH', home.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await cimProbe.list([8])).toMatchObject([{ pid: 8, command: 'a.exe' }]);
  expect([existsSync(failed), calls().length]).toEqual([true, 2]);
});
