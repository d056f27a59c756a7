import type { Command } from 'commander';
import { loadSettings } from '../../engine/settings/settings-file.ts';
import { pushWords } from '../words.ts';

export default function push(program: Command): void {
  program
    .command('push')
    .description('alerts on your phone; `config set push.url <address>` turns them on')
    .command('test')
    .description('send a test push now')
    .action(async () => {
      const { sendTestPush } = await import('../../engine/alerts/send-push.ts');
      const { settings } = await loadSettings();
      await sendTestPush(settings.push, (await pushWords(settings)).test);
      console.log('Sent a test push.');
    });
}
