import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { outputOf, run } from '../run.ts';
import { type ServiceCommand, type UserService, writeServiceFile } from './service.ts';

const UNIT = 'agent-island.service';

const quoted = (word: string): string =>
  `"${word.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('%', '%%')}"`;

/** The `:` keeps systemd from expanding a `$`. With `KillMode=process`, a resumed session outlives a restart. */
const unitOf = ({ command, env }: ServiceCommand): string => `[Unit]
Description=Agent Island: triggers and pushes

[Service]
Type=exec
ExecStart=:${command.map(quoted).join(' ')}
${Object.entries(env)
  .map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`)
  .join('\n')}
Restart=on-failure
RestartSec=5
KillMode=process

[Install]
WantedBy=default.target
`;

export function systemdService(configFolder: string): UserService {
  const file = join(configFolder, 'systemd', 'user', UNIT);
  return {
    file,
    async install(command) {
      await writeServiceFile(file, unitOf(command));
      for (const args of [['daemon-reload'], ['enable', UNIT], ['restart', UNIT]])
        await run('systemctl', ['--user', ...args]);
    },
    async uninstall() {
      await outputOf('systemctl', ['--user', 'disable', '--now', UNIT]);
      await rm(file, { force: true });
      await outputOf('systemctl', ['--user', 'daemon-reload']);
    },
  };
}
