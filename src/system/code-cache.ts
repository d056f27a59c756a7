import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

/** Bytecode is good only for the build of V8 that made it. */
export const cacheFileOf = (file: string): string =>
  `${file}.${process.versions.v8}-${process.platform}-${process.arch}.cache`;

/** A CommonJS file as the function that it is run as. */
export const scriptOf = (filename: string, cachedData?: Buffer): Script =>
  new Script(`(function(exports,require,module,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`, {
    filename,
    cachedData,
  });

/**
 * Compiling is a quarter of a short command's time, so the build leaves V8's bytecode beside each of its files.
 * Node's own cache needs Node 22, and would make `status` write files.
 */
export function useCodeCache({ extensions }: NodeJS.Require): void {
  extensions['.cjs'] = (module, file) => {
    const cache = cacheFileOf(file);
    const script = scriptOf(file, existsSync(cache) ? readFileSync(cache) : undefined);
    script.runInThisContext()(module.exports, createRequire(file), module, file, dirname(file));
  };
}
