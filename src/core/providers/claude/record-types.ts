import { asText, type Fields } from '../../json.ts';

const READ = `user assistant attachment call-started queue-operation relocated continued-in custom-title ai-title last-prompt
  cost-state file-history-snapshot system/turn_duration system/compact_boundary system/scheduled_task_fire
  system/informational system/local_command`;

/** None of these starts, moves, blocks or ends a turn, or another record says so too. */
const SKIPPED = `progress summary mode permission-mode memory-mode repl-mode tag pr-link frame-link agent-name agent-setting
  agent-color api-request api-request-blob api-request-shape api-request-route api-request-resumed file-history-delta
  declined-call denial-counts tools-used atis-latch isolation-latch worktree-state fork-context-ref derived-from
  session-owner bridge-session hybrid-organization history-suppression content-replacement attribution-snapshot
  artifact-autoreact-ledger artifact-comment-monitor data-flow-records data-flow-incomplete dev-mods observer-ref
  ended-by-model system/stop_hook_summary system/api_error system/api_metrics system/away_summary system/agents_killed
  system/bridge_status system/cloud_session_status system/file_snapshot system/memory_saved system/permission_retry
  system/microcompact_boundary system/model_fallback system/model_consent_fallback system/model_refusal_fallback
  system/model_refusal_no_fallback system/thinking`;

const KNOWN: ReadonlySet<string> = new Set(`${READ} ${SKIPPED}`.split(/\s+/));

/** Attachments are not told apart: they are notes to the model, of which each release adds several. */
export function unknownType({ type, subtype }: Fields): string | null {
  const name = type === 'system' ? `system/${asText(subtype)}` : (asText(type) ?? '(none)');
  return KNOWN.has(name) ? null : name;
}
