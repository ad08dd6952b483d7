export type ProfileKey =
  | { kind: 'function'; file: string; line: number; name: string }
  | { kind: 'line'; file: string; line: number }
  | { kind: 'opaque' };

export const PROFILE_KINDS = ['functions', 'lines'] as const;
export type ProfileKind = (typeof PROFILE_KINDS)[number];

/** Both a path (`C:\a.js`) and a name (`Shape::area`) can hold colons: the line is the first number between them. */
export function parseProfileKey(key: string): ProfileKey {
  const match = /^(.+?):(\d+)(?::(.*))?$/s.exec(key);
  if (!match) return { kind: 'opaque' };
  const [, file, line, name] = match;
  return name === undefined ? { kind: 'line', file, line: +line } : { kind: 'function', file, line: +line, name };
}
