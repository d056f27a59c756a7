import { dirname, join } from 'node:path';
import { copilotAdapter } from '../../../core/providers/copilot/adapter.ts';
import { copilotSubagentAdapter } from '../../../core/providers/copilot/subagents.ts';
import type { Source } from '../../../core/snapshot.ts';
import { fold, type SessionReading } from '../../../core/state/session-reading.ts';
import { todosOf } from '../../../core/state/tool-input.ts';
import { statOf } from '../../../system/files.ts';
import { Database } from '../../../system/sqlite/database.ts';
import { RevisedStore, revised } from '../jsonl/revised-store.ts';
import { TranscriptFile } from '../jsonl/transcript-file.ts';
import { copilotLayout } from './layout.ts';

const TODOS = "SELECT title, iif(status = 'done', 'completed', status) AS status FROM todos ORDER BY rowid";

export interface CopilotReading extends SessionReading {
  /** Its subagents as one, while any is at work. */
  subagents(): SessionReading[];
}

/** What is kept of a session beside its own turn. */
interface Beside {
  subagents: TranscriptFile;
  database: Database;
  signature?: string;
  todos?: unknown;
}

export class CopilotStore extends RevisedStore<CopilotReading> {
  private readonly beside = new Map<string, Beside>();

  constructor(source: Source, changed?: () => void) {
    super(copilotLayout, source, changed);
  }

  override async subagentsOf(id: string): Promise<SessionReading[]> {
    return this.subagentsAtWork(id);
  }

  override forget(id: string): void {
    super.forget(id);
    this.beside.delete(id);
  }

  protected async complete(given: SessionReading, id: string): Promise<CopilotReading> {
    const beside = this.beside.get(id) ?? {
      subagents: new TranscriptFile(given.path, copilotSubagentAdapter, true),
      database: new Database(join(dirname(given.path), 'session.db'), ['todos']),
    };
    this.beside.set(id, beside);
    const signature = beside.database.signature();
    // The model writes its list with SQL of its own, and may have dropped the table.
    if (signature !== beside.signature && statOf(beside.database.path))
      beside.todos = await beside.database.read((query) => query(TODOS)).catch(() => null);
    beside.signature = signature;
    const reading = { ...revised(given, copilotAdapter), subagents: () => this.subagentsAtWork(id) };
    for (const event of todosOf(beside.todos, 'title')) fold(reading, event, { key: '', at: 0 });
    return reading;
  }

  private subagentsAtWork(id: string): SessionReading[] {
    const reading = this.beside.get(id)?.subagents.read();
    const whole = reading && revised(reading, copilotSubagentAdapter);
    return whole?.turn && !whole.turn.ending ? [whole] : [];
  }
}
