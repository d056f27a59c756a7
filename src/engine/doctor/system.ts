import { accessSync, constants, statfsSync, watch } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { type Finding, note, ok, problem } from '../../core/doctor/finding.ts';
import { causeOf } from '../../core/messages/message.ts';
import { statOf } from '../../system/files.ts';
import { processes } from '../../system/processes/processes.ts';
import { dataFolder } from '../store/data-folder.ts';

const nearestExisting = (path: string): string =>
  statOf(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

function dataFinding(): Finding {
  const folder = dataFolder();
  const existing = nearestExisting(folder);
  try {
    accessSync(existing, constants.W_OK);
    const { blocks, bavail } = statfsSync(existing);
    return blocks > 0 && bavail === 0
      ? problem({ code: 'data-folder-unwritable', folder, cause: { code: 'system-error', errno: 'ENOSPC' } })
      : ok({ code: 'data-folder', folder });
  } catch (error) {
    return problem({ code: 'data-folder-unwritable', folder, cause: causeOf(error) });
  }
}

function eventsFinding(): Finding {
  try {
    watch(tmpdir()).close();
    return ok({ code: 'file-events' });
  } catch {
    return note({ code: 'no-file-events' });
  }
}

async function processFinding(): Promise<Finding> {
  const [own, { suspects }] = await Promise.all([
    processes.list([process.pid]),
    processes.holders([process.execPath], 'agent-island'),
  ]);
  return own?.length && suspects ? ok({ code: 'process-look-ups' }) : problem({ code: 'no-process-look-ups' });
}

export const examineSystem = async (): Promise<Finding[]> => [dataFinding(), eventsFinding(), await processFinding()];
