import { useEffect, useState } from 'preact/hooks';
import type { PluginStatus } from '../../core/answers/plugin-status.ts';
import { useIntent } from '../use-intent.ts';
import { useView } from '../view.ts';

/** Null until known. It is read again when the window comes back, as the command may have changed it. */
export function usePlugins(): [plugins: PluginStatus[] | null, reload: () => Promise<void>] {
  const [plugins, setPlugins] = useState<PluginStatus[] | null>(null);
  const { send } = useIntent();
  const reload = async (): Promise<void> => {
    const reply = await send({ type: 'list-plugins' });
    if (reply?.ok) setPlugins(reply.result);
  };
  const sources = useView().snapshot.sources.map(({ id, account }) => `${id} ${account}`);
  useEffect(() => {
    void reload();
    window.addEventListener('focus', reload);
    return () => window.removeEventListener('focus', reload);
  }, [sources.join()]);
  return [plugins, reload];
}
