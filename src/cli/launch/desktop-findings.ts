import { type Finding, note, ok } from '../../core/finding.ts';
import { examineDesktopServices } from '../../engine/doctor/desktop-services.ts';
import { appCommand, hasDisplay } from '../electron-runtime.ts';

export async function desktopFindings(): Promise<Finding[]> {
  if (!hasDisplay()) return [note({ code: 'no-display' })];
  return [appCommand() ? ok({ code: 'electron' }) : note({ code: 'no-electron' }), ...(await examineDesktopServices())];
}
