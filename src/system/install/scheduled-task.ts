import { rm } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { outputOf, programPath, run } from '../run.ts';
import { type ServiceCommand, type UserService, writeServiceFile, xmlText } from './service.ts';

const BATCH_FILE = 'daemon.cmd';

/** A task has no variables of its own, and is not started again when its program fails, so a batch file does both. */
function batchOf({ command, env }: ServiceCommand): string {
  const quoted = (text: string): string => `"${text.replaceAll('"', '').replaceAll('%', '%%')}"`;
  const lines = [
    '@echo off',
    // The lines after this one are read as UTF-8.
    '"%SystemRoot%\\System32\\chcp.com" 65001 >nul',
    ...Object.entries(env).map(([name, value]) => `set ${quoted(`${name}=${value}`)}`),
    ':start',
    `${command.map(quoted).join(' ')} >nul && exit /b`,
    '"%SystemRoot%\\System32\\timeout.exe" /t 10 /nobreak >nul && goto start',
  ];
  return `${lines.join('\r\n')}\r\n`;
}

/** A logon trigger for one user needs no administrator. A headless console has no window that could be closed. */
function taskOf(folder: string): string {
  const user = xmlText([process.env.USERDOMAIN, userInfo().username].filter(Boolean).join('\\'));
  return `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>${user}</UserId></LogonTrigger></Triggers>
  <Principals><Principal id="User"><UserId>${user}</UserId><LogonType>InteractiveToken</LogonType></Principal></Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="User">
    <Exec>
      <Command>${xmlText(programPath('conhost') ?? '')}</Command>
      <Arguments>--headless ${xmlText(programPath('cmd') ?? '')} /d /c .\\${BATCH_FILE}</Arguments>
      <WorkingDirectory>${xmlText(folder)}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
`;
}

export function scheduledTask(folder: string): UserService {
  const file = join(folder, 'daemon-task.xml');
  // All of a PC's users share one list of tasks.
  const named = ['/TN', `Agent Island daemon (${userInfo().username})`];
  return {
    file,
    async install(command) {
      await outputOf('schtasks', ['/End', ...named]);
      await writeServiceFile(join(folder, BATCH_FILE), batchOf(command));
      await writeServiceFile(file, Buffer.from(`\ufeff${taskOf(folder)}`, 'utf16le'));
      await run('schtasks', ['/Create', ...named, '/XML', file, '/F']);
      await run('schtasks', ['/Run', ...named]);
    },
    async uninstall() {
      await outputOf('schtasks', ['/End', ...named]);
      await outputOf('schtasks', ['/Delete', ...named, '/F']);
      for (const path of [file, join(folder, BATCH_FILE)]) await rm(path, { force: true });
    },
  };
}
