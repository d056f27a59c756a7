import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, BrowserWindow, nativeTheme, protocol, session, type WebContents, type WebPreferences } from 'electron';
import { MINUTE } from '../../core/time.ts';
import type { Page } from '../../ui/ipc/bridge.ts';
import { locale } from '../words.ts';

const SCHEME = 'app';
export const ORIGIN = `${SCHEME}://agent-island`;

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const RELOADS_PER_MINUTE = 3;

export const urlOf = (page: Page): string => `${ORIGIN}/index.html?${page}`;

export const webPreferences: WebPreferences = {
  preload: join(__dirname, '..', 'preload', 'preload.cjs'),
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  spellcheck: false,
};

/** On macOS a panel leaves the user's app active. Linux ignores `skipTaskbar`, but its taskbars list no toolbar. */
export const FLOATING = { type: process.platform === 'darwin' ? 'panel' : 'toolbar', skipTaskbar: true };

/** Matches `--surface`, so that a window does not flash before its page paints. */
export const surfaceColour = (): string => (nativeTheme.shouldUseDarkColors ? '#1e1f23' : '#fbfbfc');

async function serve(request: Request): Promise<Response> {
  const { host, pathname } = new URL(request.url);
  const type = TYPES[extname(pathname)];
  if (`${SCHEME}://${host}` !== ORIGIN || !type || !/^\/[\w-]+\.\w+$/.test(pathname)) return Response.error();
  const file = pathname === '/language-in-use.js' ? `language-${locale().language}.js` : pathname;
  return new Response(await readFile(join(__dirname, '..', 'renderer', file), 'utf8'), {
    headers: { 'content-type': `${type}; charset=utf-8`, 'content-security-policy': POLICY },
  });
}

/** A page holds no state, so loading it again loses nothing. One that keeps crashing is closed. */
function recoverFromCrashes(contents: WebContents): void {
  let crashes: number[] = [];
  contents.on('render-process-gone', () => {
    crashes = [...crashes.filter((time) => time > Date.now() - MINUTE), Date.now()];
    // Chromium is still taking the old process down, and a load from inside this event can crash it.
    setImmediate(() => {
      if (contents.isDestroyed()) return;
      if (crashes.length > RELOADS_PER_MINUTE) BrowserWindow.fromWebContents(contents)?.close();
      else contents.reload();
    });
  });
}

function guardSession(): void {
  const { defaultSession } = session;
  defaultSession.protocol.handle(SCHEME, serve);
  defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // With any language listed, Chromium downloads its dictionary.
  defaultSession.setSpellCheckerLanguages([]);
}

/** Serves our pages and confines them. Call before Electron is ready. */
export function hostPages(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  // A session costs time and memory, so it waits for the first page.
  app.once('web-contents-created', guardSession);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    recoverFromCrashes(contents);
  });
}
