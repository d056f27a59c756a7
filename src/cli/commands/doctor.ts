import type { Command } from 'commander';

export default function doctor(program: Command): void {
  program
    .command('doctor')
    .description('check this machine, and say what to do about each problem')
    .option('--json', 'print the findings as JSON')
    .action(async ({ json = false }: { json?: boolean }) =>
      (await import('../views/doctor-report.ts')).printDoctorReport(json),
    );
}
