import loadSecretlint from './load-secretlint.cjs';
import type { Rule, Span } from './rule';

interface Report {
  message: { id: string; found: string };
  range: Span;
}

/** As much of secretlint's interface as its scanners use. They are synchronous, though its own runner is not. */
interface Scanner {
  meta: { id: string };
  create(context: object, options: object): { file(source: { content: string; filePath: string }): void };
}

/** An account's number opens nothing, and any twelve digits after "account" pass for one. */
const NOT_SECRET = 'AWSAccountID';

export const secretlintScanners = (): Scanner[] => (loadSecretlint() as { rules: Scanner[] }).rules;

function spansFound(scanner: Scanner | undefined, content: string): Span[] {
  const spans: Span[] = [];
  const context = {
    createTranslator: () => (id: string, data: object) => ({ id, found: Object.values(data)[0] }),
    report({ message: { id, found }, range }: Report): void {
      // The range of an AWS secret key starts at the name before it.
      const start = content.indexOf(found, range[0]);
      if (id !== NOT_SECRET) spans.push([start, start + found.length]);
    },
  };
  scanner?.create(context, { enableIDScanRule: true }).file({ content, filePath: 'text' });
  return spans;
}

function secretlintRule(name: string, kind: string, cue: RegExp): Rule & { id: string } {
  const id = `@secretlint/secretlint-rule-${name}`;
  const scanner = (): Scanner | undefined => secretlintScanners().find(({ meta }) => meta.id === id);
  return { id, kind, cue, find: (text) => spansFound(scanner(), text) };
}

/** secretlint's recommended rules, but for those on URLs and key files, which `fieldRules` covers more widely. */
export const secretlintRules = [
  secretlintRule('aws', 'AWS key', /a(?:3t.|kia|gpa|ida|roa|ipa|npa|nva|sia)[a-z\d]{16}|secret_?access_?key/),
  secretlintRule('privatekey', 'private key', /private key(?: block)?-----/),
  secretlintRule('github', 'GitHub token', /gh[pousr]_|github_pat_/),
  secretlintRule('npm', 'npm token', /npm_/),
  secretlintRule('slack', 'Slack token', /x(?:ox[abopr]|app)-\d|hooks\.slack\.com/),
  secretlintRule('sendgrid', 'SendGrid key', /sg\.\w{8}/),
  secretlintRule('shopify', 'Shopify token', /shp(?:pa|ca|at|ss)_/),
  secretlintRule('openai', 'OpenAI key', /t3blbkfj/),
  secretlintRule('anthropic', 'Anthropic key', /sk-ant-/),
  secretlintRule('linear', 'Linear key', /lin_api_/),
  secretlintRule('1password', '1Password token', /ops_ey/),
];
