import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SECOND } from '../../core/time.ts';
import { run } from '../run.ts';
import { APP_ID, type ServiceCommand, type UserService, writeServiceFile, xmlText } from './service.ts';

const LABEL = `${APP_ID}.daemon`;

const string = (text: string): string => `<string>${xmlText(text)}</string>`;

/** `Interactive` keeps its timers on time. With `AbandonProcessGroup`, a resumed session outlives a restart. */
const agentOf = ({ command, env }: ServiceCommand): string => `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key><array>${command.map(string).join('')}</array>
  <key>EnvironmentVariables</key><dict>${Object.entries(env)
    .map(([name, value]) => `<key>${name}</key>${string(value)}`)
    .join('')}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ProcessType</key>${string('Interactive')}
  <key>AbandonProcessGroup</key><true/>
</dict>
</plist>
`;

export function launchdService(): UserService {
  const file = join(homedir(), 'Library', 'LaunchAgents', `${LABEL}.plist`);
  const domain = `gui/${process.getuid?.()}`;
  // It fails when none was loaded.
  const stop = (): Promise<unknown> =>
    run('launchctl', ['bootout', domain, file], { timeLimit: 30 * SECOND }).catch(() => {});
  return {
    file,
    async install(command) {
      await stop();
      await writeServiceFile(file, agentOf(command));
      await run('launchctl', ['bootstrap', domain, file]);
    },
    async uninstall() {
      await stop();
      await rm(file, { force: true });
    },
  };
}
