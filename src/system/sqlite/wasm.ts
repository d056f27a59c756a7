import { setFlagsFromString } from 'node:v8';
import { Factory } from 'wa-sqlite';
import instantiate from 'wa-sqlite/dist/wa-sqlite.mjs';
import wasm from 'wa-sqlite/dist/wa-sqlite.wasm?url&inline';

/** SQLite's own C functions, which the library's wrappers would make asynchronous. */
interface Runtime {
  ccall(name: string, returns: 'number', types: ('number' | 'string')[], values: (number | string)[]): number;
  getValue(address: number, type: '*'): number;
}

// Optimizing SQLite's interpreter takes V8 more time and memory than all our queries do.
setFlagsFromString('--no-wasm-dynamic-tiering');
setFlagsFromString('--no-wasm-tier-up');
// Most of SQLite is never called, so each function is checked when it first is.
setFlagsFromString('--wasm-lazy-validation');

// The loader adds the runtime to the object that it is given.
const settings = {
  locateFile: (name: string): string => name,
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => unknown): unknown {
    const bytes = Buffer.from(wasm.slice(wasm.indexOf(',') + 1), 'base64');
    return done(new WebAssembly.Instance(new WebAssembly.Module(bytes), imports));
  },
};
void instantiate(settings);

export const runtime = settings as unknown as Runtime;
export const sqlite: SQLiteAPI = Factory(runtime);
