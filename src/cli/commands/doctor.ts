import type { Command } from 'commander';

async function run({ json = false, desktop = false }): Promise<void> {
  const [{ examine }, { desktopFindings }, { printDoctorReport }] = await Promise.all([
    import('../../engine/doctor/examine.ts'),
    import('../launch/desktop-findings.ts'),
    import('../views/doctor-report.ts'),
  ]);
  const problems = printDoctorReport(await examine(), await desktopFindings(desktop), json);
  process.exitCode = problems > 0 ? 1 : 0;
}

export default function doctor(program: Command): void {
  program
    .command('doctor')
    .description('check this machine, and say what to do about each problem')
    .option('--json', 'print the findings as JSON')
    .option('--desktop', 'also try the tray, a notification, sound and the terminals')
    .action(run);
}
