import type { Command } from 'commander';

export default function daemon(program: Command): void {
  const command = program
    .command('daemon')
    .description('run triggers and send pushes, with no desktop')
    .action(async () => (await import('../daemon/run-daemon.ts')).runDaemon());
  command
    .command('install')
    .description('run it as a service of your own, now and from each login')
    .action(async () => (await import('../daemon/service.ts')).installDaemon());
  command
    .command('uninstall')
    .description('stop that service and remove it')
    .action(async () => (await import('../daemon/service.ts')).uninstallDaemon());
}
