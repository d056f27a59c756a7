import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { mac } from '../../../assets/mac-info.json';
import { MINUTE } from '../../core/time.ts';
import { dataFolder } from '../../engine/store/data-folder.ts';
import { namesIn, readText, statOf } from '../../system/files.ts';
import { APP_ID } from '../../system/install/service.ts';
import { run } from '../../system/run.ts';

const NAME = 'Agent Island';

/** The id is not the installed app's, since macOS ties each id's permissions to one signature. */
const INFO = { ...mac.extendInfo, CFBundleIdentifier: `${APP_ID}.npm`, CFBundleName: NAME, CFBundleDisplayName: NAME };

const infoFileOf = (bundle: string): string => join(bundle, 'Contents', 'Info.plist');

async function makeCopy(original: string, copy: string): Promise<void> {
  const options = { timeLimit: 2 * MINUTE };
  // A signature refuses the Finder's attributes.
  await run('ditto', ['--norsrc', '--noextattr', '--noqtn', original, copy], options);
  for (const [key, value] of Object.entries(INFO)) {
    const type = typeof value === 'boolean' ? '-bool' : '-string';
    await run('plutil', ['-replace', key, type, String(value), infoFileOf(copy)]);
  }
  await run('codesign', ['--force', '--deep', '--sign', '-', copy], options);
}

/**
 * macOS shows no notification for Electron's own bundle, and asks no permission for which a bundle gives no reason.
 * This gives a copy that is ours. It is made once for each Electron, as a new signature loses what the user allowed.
 */
export async function ownBundle(original: string): Promise<string> {
  const runtimes = join(dataFolder(), 'runtime');
  const identity = readText(infoFileOf(original)) + process.arch + JSON.stringify(INFO);
  const folder = join(runtimes, createHash('sha256').update(identity).digest('hex').slice(0, 12));
  const bundle = join(folder, `${NAME}.app`);
  if (statOf(bundle)) return bundle;

  await mkdir(runtimes, { recursive: true, mode: 0o700 });
  const draft = await mkdtemp(join(runtimes, 'draft-'));
  try {
    await makeCopy(original, join(draft, basename(bundle)));
    await rename(draft, folder);
  } finally {
    const others = namesIn(runtimes)?.filter((name) => name !== basename(folder)) ?? [];
    await Promise.all(others.map((name) => rm(join(runtimes, name), { recursive: true, force: true })));
  }
  return bundle;
}
