export { recall as hasFlag, remember as setFlag } from './app-state.ts';
