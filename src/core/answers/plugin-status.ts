import type { Source } from '../snapshot.ts';

/** The plugin of one source on this machine. */
export interface PluginStatus extends Pick<Source, 'provider' | 'root' | 'account'> {
  source: string;
  /** The folder that it is, or would be. */
  path: string;
  installed: boolean;
}
