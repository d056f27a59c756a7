const FAMILY = /(?<![a-z\d])(?:claude|gpt|gemini)-.+$/;
/** Bedrock's revision, Vertex's date, and Claude Code's mark for a long context. */
const SUFFIXES = /(?:-v\d+(?::\d+)?|@.*|\[\w+\])+$/;

/** A model's name without what a cloud or a gateway put around it: `us.anthropic.claude-haiku-4-5-v1:0` is `claude-haiku-4-5`. */
export function bareModelName(model: string): string {
  const name = model.slice(model.lastIndexOf('/') + 1).toLowerCase();
  return FAMILY.exec(name)?.[0].replace(SUFFIXES, '') ?? name;
}
