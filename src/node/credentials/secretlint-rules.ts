import loadSecretlint from './load-secretlint.cjs';
import { cue, PRIVATE_KEY_CUE, type Cue, type Rule, type Span } from './rule';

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

const AWS_ID_STARTS = ['a3t', 'akia', 'agpa', 'aida', 'aroa', 'aipa', 'anpa', 'anva', 'asia'];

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

function secretlintRule(name: string, kind: string, cue: Cue): Rule & { id: string } {
  const id = `@secretlint/secretlint-rule-${name}`;
  const scanner = (): Scanner | undefined => secretlintScanners().find(({ meta }) => meta.id === id);
  return { id, kind, cue, find: (text) => spansFound(scanner(), text) };
}

/** secretlint's recommended rules, but for those on URLs and key files, which `fieldRules` covers more widely. */
export const secretlintRules = [
  secretlintRule('aws', 'AWS key', cue([...AWS_ID_STARTS, 'secret_acc', 'secretacc'], /\w{6}/)),
  secretlintRule('privatekey', 'private key', PRIVATE_KEY_CUE),
  secretlintRule('github', 'GitHub token', cue(['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_', 'github_pat_'])),
  secretlintRule('npm', 'npm token', cue(['npm_'])),
  secretlintRule('slack', 'Slack token', cue(['xox', 'xapp', 'hooks.slack.com'], /(?:[abopr]?-\d|\/)/)),
  secretlintRule('sendgrid', 'SendGrid key', cue(['sg.'], /\w{8}/)),
  secretlintRule('shopify', 'Shopify token', cue(['shp'], /(?:pa|ca|at|ss)_/)),
  secretlintRule('openai', 'OpenAI key', cue(['t3blbkfj'])),
  secretlintRule('anthropic', 'Anthropic key', cue(['sk-ant-'])),
  secretlintRule('linear', 'Linear key', cue(['lin_api_'])),
  secretlintRule('1password', '1Password token', cue(['ops_ey'])),
];
