/** The folders before a program's name. They may hold spaces, so only what begins another argument ends them. */
const FOLDERS = String.raw`(?:(?:[a-z]:)?[\\/.](?:(?! [-/"]|").)*?[\\/]|[^\s"]*[\\/])?`;

const programNamed = (name: string): string => String.raw`^"?${FOLDERS}(?:${name})(?:\.exe)?"?(?= |$)`;

/** Matches the command line of a program of that name or, given a `script`, also that of Node running it. */
export function commandPattern(name: string, script?: string): RegExp {
  const byNode = String.raw`${programNamed('node|bun')}(?: +-\S+)* +"?${FOLDERS}(?:${script})"?(?= |$)`;
  return new RegExp(script ? `${programNamed(name)}|${byNode}` : programNamed(name), 'i');
}
