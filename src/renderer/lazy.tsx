import type { ComponentType, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** A part whose code is fetched when it is first drawn, for what most openings of a window never show. `waiting` stands in until then. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props & { waiting?: VNode }> {
  let loaded: { default: ComponentType<Props> } | undefined;
  return function Lazy(props) {
    const [part, setPart] = useState(loaded);
    useEffect(() => {
      void load().then((module) => {
        loaded = module;
        setPart(module);
      });
    }, []);
    return part ? <part.default {...props} /> : (props.waiting ?? null);
  };
}
