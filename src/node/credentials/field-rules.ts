import { cue, MAX_KEY_LENGTH, PRIVATE_KEY_CUE, type Cue, type Rule, type Span } from './rule';

const PLACEHOLDER =
  /^(?:(?:my|your|the|db)?[_-]?(?:pass(?:word|wd)?|pwd?|secret|token)|bar|test|changeme|(.)\1*)$|^[$%][a-z_]+%?$|^(?:your|insert|replace)[_-]|[<>{}]|\$\(|\*{3}|x{5}|\.{3}|…|example|redacted|placeholder/i;
/** Such as `config.db2.password`, or a path. */
const REFERENCE = /^(?:[a-z_]+\d{0,3}[./])+[a-z_]+\d{0,3}$|^[.~]*\/[a-z.]+\//i;
/** Such as `base64-encoded-key`. */
const WORDS = /^(?:[a-z]+\d{0,3}[._/-]+)+[a-z]+\d{0,3}$/i;

const isStandIn = (value: string): boolean => PLACEHOLDER.test(value) || REFERENCE.test(value);

const isMixed = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

/** Words in camel case have few capitals, and far fewer side by side than random letters do. */
const isJumbled = (value: string): boolean =>
  (value.match(/[a-z][A-Z]|[A-Z]{2}[a-z]/g)?.length ?? 0) > value.length / 5;

const isToken = (value: string): boolean =>
  (isMixed(value) || isJumbled(value)) && !isStandIn(value) && !WORDS.test(value);

const isPassword = (value: string): boolean =>
  /[a-z]/i.test(value) && (/[\d!#^]|@./.test(value) || isJumbled(value)) && !isStandIn(value) && !/\|.+\|/.test(value);

/**
 * The credential is the pattern's last group. Each repeat in a pattern is bounded, or can start only once in a run of
 * its characters, so that the time is linear in the text's length.
 */
function rule(kind: string, cue: Cue, pattern: RegExp, isReal = (value: string): boolean => value !== ''): Rule {
  const everywhere = new RegExp(pattern, `${pattern.flags}dg`);
  const find = (text: string): Span[] =>
    [...text.matchAll(everywhere)].filter((match) => isReal(match.at(-1)!)).map(({ indices }) => indices!.at(-1)!);
  return { kind, cue, find };
}

/** Joins a name to its value in JSON, YAML, XML, a HAR file, a header, a query, a shell or source code. */
const IS = String.raw`(?:["']{0,8}\s{0,8}(?:=>|[:=>])|["']{1,8},\s{0,40}"{1,8}value"{1,8}\s{0,8}:|["']{1,8}\s{1,8}value=)\s{0,8}`;

function named(kind: string, cue: Cue, names: RegExp, value: RegExp, isReal: (value: string) => boolean): Rule {
  const name = `(?:${names.source})`;
  const lead = String.raw`(?:${name}${IS}|--(?:[a-z]{1,20}-){0,2}${name} )\s{0,8}["']{0,8}`;
  return rule(kind, cue, new RegExp(`${lead}(${value.source})`, 'i'), isReal);
}

const TOKEN = /[\w.~+/-]{16,4096}={0,2}(?![\w(])/;
const TOKEN_NAME =
  /(?:api|access|secret|private|account|subscription)[_ -]?key|secret|(?<!(?:page|next|continuation|csrf|xsrf|authenticity|verification|sync|key)[_-]?)token/;

const KEY_EDGE = /-----(BEGIN|END) ?[A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_LINE = /[A-Za-z\d+/]{40}/;
/** Lines of Base64, however they were quoted or indented. The last may be short. */
const KEY_LINES = /(?<![A-Za-z\d+/])(?:[A-Za-z\d+/]{40,}[^A-Za-z\d+/]{0,40})+(?:[A-Za-z\d+/]{1,39}=*(?=\s*$))?/g;
const MAX_KEY_HEADERS_LENGTH = 300;

/** Encrypted keys too, and one whose start or end was cut off, as in the middle of a long standard error. */
function privateKeys(text: string): Span[] {
  const edges = [...text.matchAll(KEY_EDGE)].map(({ 0: edge, 1: word, index }) => ({
    isBegin: word === 'BEGIN',
    start: index,
    end: index + edge.length,
  }));
  return edges.flatMap(({ isBegin, start, end }, i): Span[] => {
    const [before, after] = [edges[i - 1], edges[i + 1]];
    if (!isBegin && before?.isBegin && start - before.end < MAX_KEY_LENGTH) {
      return KEY_LINE.test(text.slice(before.end, Math.min(start, before.end + MAX_KEY_HEADERS_LENGTH)))
        ? [[before.start, end]]
        : [];
    }
    const from = isBegin ? end : Math.max(before?.end ?? 0, start - MAX_KEY_LENGTH);
    const side = text.slice(from, isBegin ? Math.min(after?.start ?? Infinity, end + MAX_KEY_LENGTH) : start);
    const lines = [...side.matchAll(KEY_LINES)].at(isBegin ? 0 : -1);
    if (!lines) return [];
    const [first, last] = [from + lines.index, from + lines.index + lines[0].length];
    if ((isBegin ? first - end : start - last) > MAX_KEY_HEADERS_LENGTH) return [];
    return [isBegin ? [start, last] : [first, end]];
  });
}

const hasUser = (encoded: string): boolean => /^[ -~]*:[ -~]*$/.test(Buffer.from(encoded, 'base64').toString());

/** What requests, logs and settings hold, and secretlint, which is made for source code, leaves alone. */
export const fieldRules: Rule[] = [
  { kind: 'private key', cue: PRIVATE_KEY_CUE, find: privateKeys },
  rule(
    'JSON Web Token',
    cue(['eyj']),
    /(?<![\w-])(eyJ[\w-]{10,}\.[\w-]{3,}\.[\w-]{16,})/,
    (token) => !PLACEHOLDER.test(token),
  ),
  rule(
    'Google key',
    cue(['aiza', 'ya29.', 'gocspx-']),
    /(?<![\w-])(AIza[\w-]{35}(?![\w-])|(?:ya29\.|GOCSPX-)[\w.-]{24,})/,
    isToken,
  ),
  rule(
    'Stripe key',
    cue(['k_live_', 'k_test_', 'whsec_']),
    /(?<![\w-])((?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{20,})/,
  ),
  rule('GitLab token', cue(['glpat-']), /(?<![\w-])(glpat-[\w-]{20,})/),
  rule('bearer token', cue(['bearer']), /\bbearer[ +]{1,8}([\w.~+/-]{16,}=*)/i, isToken),
  rule(
    'Authorization header',
    cue(['authorization']),
    new RegExp(String.raw`authorization${IS}["']{0,8}(?:bearer|token|api-?key|oauth|bot) {1,8}([\w.~+/-]{12,}=*)`, 'i'),
    (token) => !PLACEHOLDER.test(token) && !/^[A-Z_]+$/.test(token),
  ),
  named('Authorization header', cue(['authorization']), /authorization/, TOKEN, isToken),
  rule('Authorization header', cue(['basic'], /[ %][\s\w+/%]{12}/), /\bBasic {1,8}([A-Za-z\d+/]{12,}=*)/, hasUser),
  rule(
    'password in a URL',
    cue(['://', ':\\/', ':\\\\'], /[\\/]{0,6}[^\s:/]{0,128}:/),
    /:(?:\\{0,3}\/){2}[^\s:/?#"'<>[\]]{0,128}:([^\s/"'<>]{4,256})@[\w[]/,
    (password) => !PLACEHOLDER.test(password) && !/^\d{1,5}[?#,;)\]]/.test(password),
  ),
  rule(
    'signed URL',
    cue(['sig=', 'signature=']),
    /(?:x-(?:amz|goog)-signature=|[?&;]sig=(?=[\w%+/]{40,140}(?:=|%3D)))([\w%+/]{32,})/i,
    isToken,
  ),
  rule(
    'session cookie',
    cue(['cookie'], /[^a-z]/, 1100),
    new RegExp(String.raw`cookie${IS}[^\n]{0,1000}?(?:sess(?:ion)?[_-]?(?:id)?|sid|auth)=([\w.%:+/-]{16,}=*)`, 'i'),
    isToken,
  ),
  named('key or token', cue(['key', 'secret', 'token'], /[^a-z]/), TOKEN_NAME, TOKEN, isToken),
  named(
    'password',
    cue(['password', 'passwd', 'pwd', 'passphrase'], /[^a-z]/),
    /passw(?:or)?d|pwd|passphrase/,
    /[^\s"'`&;,<>()[\]\\]{6,256}(?![^\s"'`&;,<)\\])/,
    isPassword,
  ),
  rule(
    'password',
    cue(['-u ', '--user ']),
    /(?:^|\s)(?:-u|--user) ["']{0,8}[\w.@-]{1,128}:([^\s"']{6,256})/,
    isPassword,
  ),
];
