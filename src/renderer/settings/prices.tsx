import './prices.css';
import type { VNode } from 'preact';
import { Button, IconButton } from '../controls/buttons.tsx';
import { Card, Field } from '../controls/field.tsx';
import { useView } from '../view.ts';
import { words } from '../words.ts';
import { set } from './fields.tsx';

const RATES = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

/** Rates for the models that have no list price, or that the user pays for differently. */
export function Prices(): VNode {
  const { prices } = useView().settings;
  const { settings, number } = words();
  const say = settings.prices;
  const without = (model: unknown): typeof prices => prices.filter((price) => price.model !== model);
  return (
    <Card title={say.title} note={say.note}>
      {prices.map((price) => (
        <Field
          key={price.model}
          label={price.model}
          hint={RATES.flatMap((rate) => (price[rate] === null ? [] : `${say[rate]} $${number(price[rate])}`)).join(
            ' · ',
          )}
        >
          {(send) => (
            <IconButton
              icon="close"
              label={settings.remove(price.model)}
              onClick={() => send(set('prices', without(price.model)))}
            />
          )}
        </Field>
      ))}
      <div class="add-price">
        <Field label={say.add}>
          {(send) => (
            <form
              onSubmit={async (event) => {
                event.preventDefault();
                const form = event.currentTarget;
                const typed = Object.fromEntries(
                  [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]),
                );
                if ((await send(set('prices', [...without(typed.model), typed])))?.ok) form.reset();
              }}
            >
              {(['model', ...RATES] as const).map((name) => (
                <label key={name} class="soft">
                  {say[name]}
                  <input class="text-input" name={name} spellcheck={false} />
                </label>
              ))}
              <Button type="submit">{settings.add}</Button>
            </form>
          )}
        </Field>
      </div>
    </Card>
  );
}
