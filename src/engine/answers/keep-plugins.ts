import type { Source } from '../../core/snapshot.ts';
import type { Hub } from '../hub.ts';
import { pluginOf, setPlugin } from './plugins.ts';

async function update(source: Source): Promise<void> {
  if ((await pluginOf(source))?.isWanted(source.root)) await setPlugin(source, true);
}

/** Points each plugin that the user installed at this copy of the program, which may be new or have moved. */
export default function keepPlugins(hub: Hub): () => void {
  const updated = new Set<string>();
  const updateNew = (): void => {
    for (const source of hub.snapshot.sources) {
      if (!source.found || updated.has(source.id)) continue;
      updated.add(source.id);
      hub.inBackground(update(source));
    }
  };
  updateNew();
  hub.on('snapshot', updateNew);
  return () => void hub.off('snapshot', updateNew);
}
