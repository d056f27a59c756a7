import { join } from 'node:path';
import { openRig } from '../live/rig/rig.ts';
import { launch } from './launch.ts';

/** The real app beside a rig of real CLIs, with one data folder between them. */
export async function launchWithRig() {
  const rig = await openRig();
  const env = { ...rig.env, AGENT_ISLAND_HOME: join(rig.home, '.config', 'agent-island') };
  return { rig, app: await launch({ path: rig.home, env }) };
}
