import { Option } from 'commander';

const BAR_FORMATS = ['line', 'tmux', 'waybar'] as const;
export type BarFormat = (typeof BAR_FORMATS)[number];

export const formatOption = (description: string): Option =>
  new Option('--format <bar>', description).choices(BAR_FORMATS).conflicts('json');

/** How the help of every command describes a session's name. */
export const SESSION_NAME = 'an id or the start of one, part of a title, a folder or a branch';
