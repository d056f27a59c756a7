import type { ComponentType } from 'preact';
import type { IconName } from '../controls/icon.tsx';

/** The default export of each file in `sections/`. */
export interface Section {
  title(): string;
  icon: IconName;
  order: number;
  Content: ComponentType;
}
