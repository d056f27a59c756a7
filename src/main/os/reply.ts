import { writeFileSync } from 'node:fs';
import { app } from 'electron';
import type { Finding } from '../../core/doctor/finding.ts';
import { orNull } from '../../system/files.ts';
import { REPLY_SWITCH, type StartReply } from '../../system/install/app-switches.ts';

/** Answers the command that started the app, if one did and still waits. */
export function reply(answer: StartReply | Finding[]): void {
  const file = app.commandLine.getSwitchValue(REPLY_SWITCH);
  if (file) orNull(() => writeFileSync(file, JSON.stringify(answer), { flag: 'wx' }));
}
