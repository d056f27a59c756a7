import { resolve } from 'node:path';
import { type Finding, note, ok, problem } from '../../core/doctor/finding.ts';
import { causeOf, foreign } from '../../core/messages/message.ts';
import { MINUTE } from '../../core/time.ts';
import { runPowerShell } from '../../system/powershell.ts';
import { run } from '../../system/run.ts';

export const SIGNATURE_SCRIPT =
  '$signature = Get-AuthenticodeSignature -LiteralPath $env:AGENT_ISLAND_PROGRAM; [string]$signature.Status; $signature.SignerCertificate.Subject';

async function onMac(program: string): Promise<Finding> {
  const bundle = resolve(program, '..', '..', '..');
  await run('codesign', ['--verify', '--deep', '--strict', bundle], { timeLimit: MINUTE });
  const requirement = await run('codesign', ['--display', '--requirements', '-', bundle]);
  const signer = /subject\.(?:OU|CN)\] = "?([^"\n]+)/.exec(requirement)?.[1];
  return signer ? ok({ code: 'signed', signer }) : note({ code: 'signed-ad-hoc' });
}

async function onWindows(program: string): Promise<Finding> {
  const output = await runPowerShell(SIGNATURE_SCRIPT, { env: { AGENT_ISLAND_PROGRAM: program }, timeLimit: MINUTE });
  const [status = '', signer = ''] = output.split(/\r?\n/);
  if (status === 'Valid') return ok({ code: 'signed', signer });
  return status === 'NotSigned'
    ? note({ code: 'unsigned' })
    : problem({ code: 'signature-broken', cause: foreign(status) });
}

/** Nothing on Linux, which checks no signature. */
export async function examineSignature(program: string): Promise<Finding[]> {
  if (process.platform !== 'darwin' && process.platform !== 'win32') return [];
  const examine = process.platform === 'darwin' ? onMac : onWindows;
  return [
    await examine(program).catch((error: unknown) => problem({ code: 'signature-broken', cause: causeOf(error) })),
  ];
}
