import { range } from '../../core/base/collections';
import { cue, MAX_KEY_LENGTH, PRIVATE_KEY_CUE, type Cue, type Rule, type Span } from './rule';

const PLACEHOLDER =
  /^(?:(?:my|your|the|db)?[_-]?(?:pass(?:word|wd)?|pwd?|secret|token)|bar|test|changeme|(.)\1*)$|^[$%][a-z_]+%?$|^(?:your|insert|replace)[_-]|[<>{}]|\$\(|\*{3}|x{5}|\.{3}|…|example|redacted|placeholder/i;
/** Such as `config.db2.password`, a variable between two strings, or a path. */
const REFERENCE = /^\+[\w.]+\+$|^(?:[a-z_]+\d{0,3}[./])+[a-z_]+\d{0,3}$|^[.~]*\/[a-z.]+\//i;
/** Such as `base64-encoded-key`. */
const WORDS = /^(?:[a-z]+\d{0,3}[._/-]+)+[a-z]+\d{0,3}$/i;

const LINK = /^(?:[a-z]{2,10}:\/\/|www\.)/i;
/** What a schema, a form or a log says about a password. */
const ABOUT_A_PASSWORD =
  /passw|\|.+\||^required\||^(?:string|number|boolean|integer|object|varchar|text|null|none|true|false|undefined|unknown|empty|required|optional|missing|invalid|incorrect|wrong|expired|changed|updated|enabled|disabled|hidden|masked|filtered|removed|hashed|encrypted|default|value|prompt)$/i;
/** A caption or a sentence, in any language. */
const CAPTION = /^[\p{Lu}\p{Lo}][\p{Ll}\p{Lo}\p{M}]*(?:[ ,'’-]+[\p{L}\p{M}]+)*[.:?]?$|^\p{Lu}\p{Ll}*(?: \S+){3,}\.$/u;
/** Where a template or a shell puts a value in. */
const SLOT = /<.*>|\{.*\}|^\$\(|^\[.*\]$|^%[sd(]/;

const isStandIn = (value: string): boolean => PLACEHOLDER.test(value) || REFERENCE.test(value) || LINK.test(value);

const isMixed = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

/** Words in camel case have few capitals, and far fewer side by side than random letters do. */
const isJumbled = (value: string): boolean =>
  (value.match(/[a-z][A-Z]|[A-Z]{2}[a-z]/g)?.length ?? 0) > value.length / 5;

const isOfBothCases = (value: string): boolean => /[a-z][A-Z]|[A-Z][a-z]/.test(value) && !PLACEHOLDER.test(value);

const isToken = (value: string): boolean =>
  (isMixed(value) || isJumbled(value)) && !isStandIn(value) && !WORDS.test(value);

const isPassword = (value: string): boolean =>
  /[a-z]/i.test(value) && (/[\d!#^]|@./.test(value) || isJumbled(value)) && !isStandIn(value) && !/\|.+\|/.test(value);

/** Between quotes, a lone bracket is one more character of the value. */
const isLiteral = (value: string): boolean =>
  /[\p{L}\d]/u.test(value) && !SLOT.test(value) && !isStandIn(value.replace(/[<>{}(]/g, '!'));

/** Quotes show that it is no variable's name, so even a plain word or a number counts. */
const isQuotedPassword = (value: string): boolean =>
  isLiteral(value) &&
  !CAPTION.test(value) &&
  (!ABOUT_A_PASSWORD.test(value) || (!/[ |]/.test(value) && /[\d!#^@]/.test(value)));

const isQuotedKey = (value: string): boolean =>
  value.length >= 16 && !/\s/.test(value) && isLiteral(value) && isMixed(value) && !WORDS.test(value);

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

const OPTION = '--(?:[a-z]{1,20}-){0,2}';

function named(kind: string, cue: Cue, names: RegExp, value: RegExp, isReal: (value: string) => boolean): Rule {
  const name = `(?:${names.source})`;
  const lead = String.raw`(?:${name}${IS}|${OPTION}${name} )\s{0,8}["']{0,8}`;
  return rule(kind, cue, new RegExp(`${lead}(${value.source})`, 'i'), isReal);
}

/** The value runs to the closing quote. One that starts like the rest of a statement lies between two strings. */
function quoted(kind: string, cue: Cue, names: RegExp, isReal: (value: string) => boolean): Rule {
  const name = `(?:${names.source})`;
  const value = String.raw`(?![\s,;:)}\]"']|[+.][\s$])((?:(?!\2)[^\\\n]|\\.){4,256})`;
  return rule(
    kind,
    cue,
    new RegExp(String.raw`(?:${name}${IS}|${OPTION}${name} )((["'])\2{0,7})${value}\1`, 'i'),
    isReal,
  );
}

const TOKEN = /[\w.~+/-]{16,4096}={0,2}(?![\w(])/;
const TOKEN_NAME =
  /(?:api|access|secret|private|account|subscription|signing|encryption|master|auth|app)[_ -]?key(?:[_-]?base)?|secret|(?<!(?:page|next|continuation|csrf|xsrf|authenticity|verification|sync|key)[_-]?)token/;
const TOKEN_CUE = cue(['key', 'secret', 'token'], /(?:base)?[^a-z]/, 300);
/** "Pass" alone is more often a test's result or a compiler's step. */
const PASSWORD_NAME =
  /passw(?:or)?d|pwd|passphrase|(?:db|sql|pg)[_.-]?pass|(?<=[a-z\d])(?<!first|second|last|next|one|two|single|multi|render|low|high|band|_by|num|is|must|should|tests?)_pass/;
const PASSWORD_CUE = cue(['pass', 'pwd'], /(?:w(?:or)?d|phrase)?(?:[^a-z ]| {1,8}[:="']|(?<=-\w+) )/, 300);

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

/** A bot's token starts with its account's number in Base64. These are the ways in which three digits can start there. */
const DISCORD_STARTS = [
  ...new Set(
    range(900).map((i) =>
      Buffer.from(String(100 + i))
        .toString('base64')
        .slice(0, 3)
        .toLowerCase(),
    ),
  ),
];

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
  rule('Hugging Face token', cue(['hf_']), /(?<![a-zA-Z\d])(hf_[A-Za-z\d]{34,})/, isOfBothCases),
  rule('Groq key', cue(['gsk_']), /(?<![a-zA-Z\d])(gsk_[A-Za-z\d]{40,})/, isOfBothCases),
  rule('PyPI token', cue(['pypi-age']), /(?<![\w-])(pypi-AgE[\w-]{50,})/),
  rule('DigitalOcean token', cue(['_v1_']), /(?<![a-zA-Z\d])(do[opr]_v1_[a-f\d]{64})/),
  rule('Vault token', cue(['hvs.', 'hvb.', 'hvr.']), /(?<![\w-])(hv[sbr]\.[\w-]{24,})/, isToken),
  rule('Databricks token', cue(['dapi']), /(?<![a-zA-Z\d])(dapi[a-f\d]{32}(?:-\d)?)(?![a-zA-Z\d])/),
  // Many vendors use this prefix. The long run tells a key from a page's name in Slovak.
  rule(
    'key or token',
    cue(['sk-'], /[\w-]{20}/),
    /(?<![\w-])(sk-[\w-]{20,})/,
    (key) => !PLACEHOLDER.test(key) && (key.match(/[A-Za-z\d]{16,}/g) ?? []).some(isToken),
  ),
  rule('Telegram token', cue([':aa']), /(?<!\d)(\d{8,12}:AA[\w-]{32,34})(?![\w-])/),
  rule(
    'Discord token',
    cue(['webhooks']),
    /discord(?:app)?\.com\\?\/api\\?\/(?:v\d{1,2}\\?\/)?webhooks\\?\/\d{17,20}\\?\/([\w-]{60,})/,
  ),
  rule(
    'Discord token',
    cue(DISCORD_STARTS, /[a-z\d]{20,25}\./),
    /(?<![\w-])([MNO][A-Za-z\d]{22,27}\.[\w-]{6}\.[\w-]{27,})/,
    (token) => /^\d{17,}$/.test(Buffer.from(token.split('.')[0], 'base64').toString()),
  ),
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
  named('key or token', TOKEN_CUE, TOKEN_NAME, TOKEN, isToken),
  quoted('key or token', TOKEN_CUE, TOKEN_NAME, isQuotedKey),
  rule(
    'key or token',
    cue(['key=', 'appid=', 'app_id=', 'auth=']),
    /(?:[?&]|&amp;)(?:key|app_?id|auth)=([\w.~%+-]{20,4096}=*)/i,
    isToken,
  ),
  rule(
    'key or token',
    cue(['secret_key']),
    /secret_key(?:_base)?=([^\s"'&]\S{15,255})(?!\S)/i,
    (key) => isQuotedKey(key) && /[!#^@*]/.test(key),
  ),
  quoted('password', PASSWORD_CUE, PASSWORD_NAME, isQuotedPassword),
  // With no quotes, a plain word or number counts only as the whole of a setting's line or of a query's field.
  rule(
    'password',
    PASSWORD_CUE,
    new RegExp(
      String.raw`(?:${PASSWORD_NAME.source})(?<=(?:^|[\n?&;]) {0,40}(?:export |- )?[\w.-]{1,80})(?:=|: )([a-z]{6,64}|\d{6,64})(?=[\r\n&]|$)`,
      'i',
    ),
    (word) => !/[A-Z]/.test(word) && isQuotedPassword(word),
  ),
  named('password', PASSWORD_CUE, PASSWORD_NAME, /[^\s"'`&;,<>()[\]\\]{6,256}(?![^\s"'`&;,<)\\])/, isPassword),
  rule(
    'password',
    cue(['-u ', '--user ']),
    /(?:^|\s)(?:-u|--user) ["']{0,8}[\w.@-]{1,128}:([^\s"']{6,256})/,
    isPassword,
  ),
];
