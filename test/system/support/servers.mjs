// Real servers on loopback, with scratch keys and configuration. The benchmark uses them too.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import which from 'which';
import { familyOf } from '../../../bench/measure.mjs';

const BIN = resolve(import.meta.dirname, '../../../dist/cli/agent-island.cjs');

/** The full path of a program that a test cannot do without. */
export function need(program) {
  const path = which.sync(program, { path: `${process.env.PATH}:/usr/sbin`, nothrow: true });
  if (!path) throw new Error(`This needs ${program} on the PATH`);
  return path;
}

export function writeScript(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return path;
}

/** Puts the built command in a folder, as an installation would. */
export const installCommand = (folder) =>
  writeScript(join(folder, 'agent-island'), `exec '${process.execPath}' '${BIN}' "$@"`);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const isListening = (port) =>
  new Promise((answer) => {
    const socket = connect(port, '127.0.0.1', () => answer(socket.destroy()));
    socket.on('error', () => answer(false));
  });

/** `kill` is a crash: it ends the server, and each connection with all that was started through it. */
function restartable(port, program, args) {
  let child = null;
  return {
    async start() {
      child = spawn(program, args, { env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
      let log = '';
      child.stderr.on('data', (text) => (log += text));
      while (!(await isListening(port))) {
        if (child.exitCode !== null) throw new Error(`${program} did not start: ${log}`);
        await delay(25);
      }
    },
    pids: () => (child ? familyOf(child.pid) : []),
    async kill() {
      if (child?.exitCode !== null) return;
      const exited = once(child, 'exit');
      for (const pid of this.pids()) {
        try {
          process.kill(pid, 'SIGKILL');
        } catch {} // it ended with its parent
      }
      child = null;
      await exited;
    },
  };
}

/**
 * One sshd for all of `homes`, a map from a host's name to its HOME. `bin` has an `ssh` that knows only those hosts:
 * the real one takes its configuration from the account's home, whatever HOME says.
 */
export async function startSshd(folder, homes) {
  const at = (name) => join(folder, name);
  mkdirSync(folder, { recursive: true });
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });
  const makeKey = async (name) => {
    await execa(need('ssh-keygen'), ['-q', '-t', 'ed25519', '-N', '', '-C', '', '-f', at(name)]);
    return readFileSync(at(`${name}.pub`), 'utf8');
  };
  const hostKey = await makeKey('host');
  const strangerKey = await makeKey('stranger');
  const ports = [];
  for (const _ of Object.keys(homes)) ports.push(await freePort());
  writeFileSync(at('authorized'), await makeKey('user'));
  writeFileSync(at('known'), `scratch ${hostKey}changed ${strangerKey}`);
  const server = [
    ...ports.map((port) => `ListenAddress 127.0.0.1:${port}`),
    `HostKey ${at('host')}`,
    `AuthorizedKeysFile ${at('authorized')}`,
    ...['PidFile none', 'StrictModes no', 'UsePAM no', 'PermitUserRC no', 'AuthenticationMethods publickey'],
    ...Object.values(homes).flatMap((home, index) => [
      `Match LocalPort ${ports[index]}`,
      `SetEnv "HOME=${home}" "PATH=${at('installed')}:/usr/bin:/bin"`,
    ]),
  ];
  const client = [
    'Host unknown-key\nHostKeyAlias unknown',
    'Host changed-key\nHostKeyAlias changed',
    `Host refused-key\nIdentityFile ${at('stranger')}`,
    ...Object.keys(homes).map((name, index) => `Host ${name}\nPort ${ports[index]}`),
    `Host * !refused-key\nIdentityFile ${at('user')}`,
    `Host *\nHostName 127.0.0.1\nPort ${ports[0]}\nHostKeyAlias scratch\nIdentitiesOnly yes\nIdentityAgent none`,
    `UserKnownHostsFile ${at('known')}\nGlobalKnownHostsFile /dev/null`,
  ];
  writeFileSync(at('sshd_config'), `${server.join('\n')}\n`);
  writeFileSync(at('ssh_config'), `${client.join('\n')}\n`);
  writeScript(at('bin/ssh'), `exec '${need('ssh')}' -F '${at('ssh_config')}' "$@"`);
  const sshd = restartable(ports[0], need('sshd'), ['-D', '-e', '-f', at('sshd_config')]);
  await sshd.start();
  return { ...sshd, bin: at('bin'), command: installCommand(at('installed')) };
}

/** It keeps its messages on disk, and lets only the holder of `token` in. */
export async function startNtfy(folder) {
  mkdirSync(folder, { recursive: true });
  const port = await freePort();
  const config = join(folder, 'server.yml');
  const settings = {
    'listen-http': `127.0.0.1:${port}`,
    'cache-file': join(folder, 'cache.db'),
    'auth-file': join(folder, 'users.db'),
    'auth-default-access': 'deny-all',
    'visitor-request-limit-burst': 100_000,
  };
  writeFileSync(config, JSON.stringify(settings));
  const ntfy = restartable(port, need('ntfy'), ['serve', '--config', config]);
  await ntfy.start();
  const manage = execa({ env: { NTFY_PASSWORD: 'made up' }, extendEnv: false, all: true });
  await manage(need('ntfy'), ['user', '--config', config, 'add', '--role=admin', 'dev']);
  const [token] = /tk_\w+/.exec((await manage(need('ntfy'), ['token', '--config', config, 'add', 'dev'])).all);
  const url = `http://127.0.0.1:${port}/secret-topic`;
  return {
    ...ntfy,
    url,
    token,
    /** Everything that a subscriber is given for the topic, since it began. */
    async received() {
      const { stdout } = await manage(need('ntfy'), ['subscribe', '--poll', '--since=all', `--token=${token}`, url], {
        env: { HOME: folder },
      });
      return stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}
