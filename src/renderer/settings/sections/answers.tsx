import type { VNode } from 'preact';
import { usePlugins } from '../../answers/use-plugins.ts';
import { Button } from '../../controls/buttons.tsx';
import { Card, Field } from '../../controls/field.tsx';
import { Mark } from '../../controls/mark.tsx';
import { useShortPath, useView } from '../../view.ts';
import { words } from '../../words.ts';
import type { Section } from '../section.ts';

function Content(): VNode | null {
  const [plugins, reload] = usePlugins();
  const shortPath = useShortPath();
  const providers = useView().providers.filter(({ canAnswer }) => canAnswer);
  const { plugin } = words().answers;
  if (!plugins) return null;
  return (
    <>
      {providers.map(({ id, name }) => {
        const own = plugins.filter(({ provider }) => provider === id);
        return (
          <Card key={id} title={name} note={own.length > 0 ? plugin.note : undefined}>
            {own.length === 0 && <Field lead={<Mark provider={id} />} label={plugin.needsNothing} />}
            {own.map(({ source, root, account, path, installed }) => (
              <Field
                key={source}
                lead={<Mark provider={id} />}
                label={account ?? shortPath(root)}
                hint={installed ? plugin.installed(shortPath(path)) : plugin.notInstalled}
              >
                {(send) => (
                  <Button
                    aria-label={(installed ? plugin.removeFrom : plugin.addTo)(shortPath(root))}
                    onClick={() => send({ type: 'set-plugin', source, installed: !installed }).then(reload)}
                  >
                    {installed ? plugin.remove : plugin.add}
                  </Button>
                )}
              </Field>
            ))}
          </Card>
        );
      })}
    </>
  );
}

export default { title: () => words().answers.plugin.section, icon: 'reply', order: 25, Content } satisfies Section;
