#!/usr/bin/env node
import { useCodeCache } from '../system/code-cache.ts';

useCodeCache(require);
void import('./program.ts');
