import './controls.css';
import type { ComponentProps, VNode } from 'preact';
import { Icon, type IconName } from './icon.tsx';

type ButtonProps = ComponentProps<'button'>;

export const Button = (props: ButtonProps): VNode => <button type="button" class="button" {...props} />;

export const IconButton = ({ icon, label, ...rest }: { icon: IconName; label: string } & ButtonProps): VNode => (
  <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
    <Icon name={icon} />
  </button>
);
