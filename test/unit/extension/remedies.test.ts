import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import manifest from '../../../package.json';
import { EDITOR_REMEDIES, inEditorTerms } from '../../../src/core/base/command-line';

/** Every string in the files, with each `${…}` as a word. An option that is passed in counts as one. */
function stringsIn(patterns: string[], ignore: string[] = []): { file: string; text: string }[] {
  return globSync(patterns, { ignore }).flatMap((file) => {
    const found: { file: string; text: string }[] = [];
    const wordFor = (node: ts.Node): string => (/^option(Prefix)?$/.test(node.getText()) ? '--encoding' : 'x');
    (function visit(node: ts.Node) {
      if (ts.isStringLiteralLike(node)) found.push({ file, text: node.text });
      if (ts.isTemplateExpression(node)) {
        const spans = node.templateSpans.map(({ expression, literal }) => wordFor(expression) + literal.text);
        found.push({ file, text: node.head.text + spans.join('') });
      }
      node.forEachChild(visit);
    })(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true));
    return found;
  });
}

describe('a remedy in a message', () => {
  it("is the editor's own there, or is left to the words before it", () => {
    for (const [message, expected] of [
      ['Leave it out (--column label=). Or not (twice)', 'Leave it out. Or not (twice)'],
      ['Put the log elsewhere (--reviews)', 'Put the log elsewhere (the setting carial.reviewsFolder)'],
      ['Find one (carial signature c "wrong (a) date" --suggest)', 'Find one (CARIAL: Define Signature)'],
      ['stopped\n  | try (--help)\nWait longer (--timeout)', 'stopped\n  | try (--help)\nWait longer'],
    ])
      assert.equal(inEditorTerms(message), expected);
  });

  it('is a command or a setting that the editor has', () => {
    const { commands, configuration } = manifest.contributes;
    const known = [
      ...commands.map(({ category, title }) => `${category}: ${title}`),
      ...Object.keys(configuration.properties).map((name) => `the setting ${name}`),
    ];
    for (const remedy of Object.values(EDITOR_REMEDIES)) assert.ok(known.includes(remedy), remedy);
  });

  it('never reaches the editor as an option or a command of the command line', () => {
    const declared = stringsIn(['src/cli/**/*.ts']).map(({ text }) => text);
    const options = declared.flatMap((text) => /^--[a-z-]+(?= [<[]|$)/.exec(text) ?? []);
    assert.ok(options.includes('--replace') && options.includes('--timeout'));
    const named = new RegExp(`(${options.join('|')})(?![\\w-])|\\bcarial [a-z]+`);
    // SARIF is read in CI, where there is only the command line. GCC has a --coverage of its own.
    const leaks = stringsIn(
      ['src/{core,node,protocol,extension}/**/*.ts', 'webview/**/*.{ts,tsx}'],
      ['**/sarif.ts', '**/presets/gcov.ts'],
    )
      .filter(({ text }) => text.split(' ').length > 2 && named.test(inEditorTerms(text)))
      .map(({ file, text }) => `${file}: ${text}`);
    assert.deepEqual(leaks, []);
  });
});
