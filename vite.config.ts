import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { defineConfig, type EnvironmentOptions, type Rolldown } from 'vite';
import { cacheFileOf, scriptOf } from './src/system/code-cache.ts';

const source = resolve(import.meta.dirname, 'src');
const dist = resolve(import.meta.dirname, 'dist');
const assets = resolve(import.meta.dirname, 'assets');
const filesEnding = (ending: string): string[] =>
  readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(ending))
    .map((file) => join(source, file));

/** CommonJS, with libraries bundled: Node starts it sooner than ES modules, and a sandboxed preload takes nothing else. */
function nodeBundle(folder: string, input: string[], output: Rolldown.OutputOptions = {}): EnvironmentOptions {
  return {
    consumer: 'server',
    // The CommonJS build of jsonc-parser loads its parts in a way that no bundler can follow.
    resolve: { noExternal: true, mainFields: ['module', 'main'] },
    build: {
      outDir: join(dist, folder),
      emptyOutDir: true,
      target: 'node20',
      minify: true,
      license: { fileName: 'THIRD-PARTY.md' },
      rolldownOptions: {
        input: Object.fromEntries(input.map((file) => [basename(file, '.ts'), file])),
        external: ['electron', 'bufferutil', 'utf-8-validate', ...builtinModules],
        output: {
          format: 'cjs',
          // A real `import()` of one of Node's own modules would first start its loader of ES modules.
          dynamicImportInCjs: false,
          entryFileNames: '[name].cjs',
          chunkFileNames: '[name]-[hash].cjs',
          ...output,
        },
      },
    },
  };
}

const languageFolder = join(source, 'ui/i18n/languages');
const languages = Object.fromEntries(
  readdirSync(languageFolder).map((name) => [`language-${basename(name, '.ts')}`, join(languageFolder, name)]),
);

/** Each file costs time to load, so what nearly every command needs is kept together, with all that it imports. */
const commandChunks = [
  { name: 'start', tags: ['$initial' as const] },
  { name: 'program', test: /cli[\\/]program\.ts/ },
  { name: 'basics', test: /system[\\/]files\.ts|store[\\/]data-folder\.ts|core[\\/](time|snapshot)\.ts/ },
  { name: 'providers', test: /engine[\\/]providers[\\/]sources\.ts|usage-file\.ts/ },
  { name: 'snapshot', test: /take-snapshot\.ts|tray-state\.ts/ },
  { name: 'words', test: /snapshot-json\.ts|status-options\.ts/ },
  { name: 'rows', test: /snapshot-view\.ts/ },
  { name: 'agents', test: /providers[\\/]\w+[\\/](store|live)\.ts/ },
];

/** V8 usually compiles a function only when it is first called, and the cache should hold them all. */
function writeCodeCache(folder: string): void {
  for (const file of readdirSync(folder)
    .filter((name) => name.endsWith('.cjs') && name !== 'agent-island.cjs')
    .map((name) => join(folder, name))) {
    setFlagsFromString('--no-lazy');
    const script = scriptOf(file);
    setFlagsFromString('--lazy');
    writeFileSync(cacheFileOf(file), script.createCachedData());
  }
}

const environments: Record<string, EnvironmentOptions> = {
  cli: nodeBundle('cli', [join(source, 'cli/agent-island.ts')], { codeSplitting: { groups: commandChunks } }),
  main: nodeBundle('main', [join(source, 'main/main.ts')]),
  preload: nodeBundle('preload', [join(source, 'preload/preload.ts')]),
  client: {
    build: {
      outDir: join(dist, 'renderer'),
      emptyOutDir: true,
      target: 'chrome146',
      assetsDir: '',
      modulePreload: false,
      rolldownOptions: {
        input: { index: join(source, 'renderer/index.html'), ...languages },
        preserveEntrySignatures: 'exports-only',
        external: ['language-in-use'],
        output: { entryFileNames: '[name].js', paths: { 'language-in-use': '/language-in-use.js' } },
      },
      license: { fileName: 'THIRD-PARTY.md' },
    },
  },
};
const workers = filesEnding('.worker.ts');
if (workers.length > 0) environments.workers = nodeBundle('workers', workers);

export default defineConfig({
  root: join(source, 'renderer'),
  environments,
  builder: {
    async buildApp(builder) {
      await Promise.all(Object.keys(environments).map((name) => builder.build(builder.environments[name])));
      writeCodeCache(join(dist, 'cli'));
      for (const name of ['sounds', 'window-icon.png'])
        cpSync(join(assets, name), join(dist, name), { recursive: true });
    },
  },
});
