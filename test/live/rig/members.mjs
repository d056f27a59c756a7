import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

function unlessGone(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** The other processes in a keeper's network namespace. Only its rig can have started them. */
export function membersOf(keeperPid) {
  const namespace = readlinkSync(`/proc/${keeperPid}/ns/net`);
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid && pid !== keeperPid && unlessGone(() => readlinkSync(`/proc/${pid}/ns/net`)) === namespace)
    .map((pid) => ({
      pid,
      command: unlessGone(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ')) ?? '',
      kill: () => unlessGone(() => process.kill(pid, 'SIGKILL')),
    }));
}
