import { asFields, asText, type Fields } from '../../json.ts';

const namesIn = (text: string): ReadonlySet<unknown> => new Set(text.split(/\s+/));

/** In each list, the types that the adapter reads come first. The rest do nothing to a turn that those do not show. */
const RECORDS = namesIn(`session_meta turn_context compacted event_msg response_item
  token_usage_record world_state additional_tools dynamic_tools_updated inter_agent_communication
  inter_agent_communication_metadata realtime_item retained_context security_risk_score`);

const RESPONSE_ITEMS = namesIn(`message agent_message reasoning web_search_call tool_search_call image_generation_call
  function_call custom_tool_call local_shell_call function_call_output custom_tool_call_output
  additional_tools tool_search_output compaction compaction_trigger context_compaction configuration_update
  ghost_snapshot other`);

const EVENTS = namesIn(`task_started turn_started turn/started task_complete turn_complete turn/completed turn_aborted
  token_count user_message agent_message item_completed
  item_started error warning stream_error agent_reasoning agent_reasoning_raw_content context_compacted
  thread_rolled_back thread_settings_applied thread_goal_updated thread_queue_changed thread_name_updated
  entered_review_mode exited_review_mode exec_command_end patch_apply_end mcp_tool_call_end web_search_end
  image_generation_end view_image_tool_call dynamic_tool_call_request dynamic_tool_call_response guardian_assessment
  collab_agent_spawn_end collab_agent_interaction_end collab_waiting_end collab_close_end collab_resume_end
  sub_agent_activity`);

const ITEMS = namesIn(`UserMessage AgentMessage CommandExecution Plan
  Reasoning FunctionCallOutput HookPrompt DynamicToolCall CollabAgentToolCall SubAgentActivity McpToolCall FileChange
  WebSearch ImageView ImageGeneration EnteredReviewMode ExitedReviewMode ContextCompaction Extension`);

export function unknownType({ type, payload }: Fields): string | null {
  if (!RECORDS.has(type)) return asText(type) ?? '(none)';
  const { type: kind, item } = asFields(payload);
  const kinds = type === 'event_msg' ? EVENTS : type === 'response_item' ? RESPONSE_ITEMS : null;
  if (kinds && !kinds.has(kind)) return `${type}/${asText(kind)}`;
  const itemType = asFields(item).type;
  return kind === 'item_completed' && !ITEMS.has(itemType) ? `${kind}/${asText(itemType)}` : null;
}
