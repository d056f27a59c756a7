/** `note` is worth knowing; `problem` keeps something from working. */
export interface Finding {
  level: 'ok' | 'note' | 'problem';
  found: string;
  advice?: string;
}

export const ok = (found: string): Finding => ({ level: 'ok', found });
export const note = (found: string, advice?: string): Finding => ({ level: 'note', found, advice });
export const problem = (found: string, advice: string): Finding => ({ level: 'problem', found, advice });
