import fc from 'fast-check';
import { Lexer, walkTokens } from 'marked';
import assert from 'node:assert/strict';
import { crashCause } from '../../../src/core/crashes/crashes';
import { heading, paragraph, table, textColumn } from '../../../src/core/report/outline';
import { redactedCause } from '../../../src/core/report/redact';
import { toMarkdown } from '../../../src/node/report/markdown';
import { forAll, textOf } from '../../support/property';

const redacted = (stderr) => redactedCause(crashCause({ exitCode: 1, stderr }));

describe("a crash's cause in a report", () => {
  it('keeps how the program ended, and the kind of a standard error', () => {
    assert.equal(redactedCause('time-out'), 'time-out');
    assert.equal(redacted(''), 'exit code 1');
    assert.equal(redacted('KeyError: no account for Example'), 'exit code 1: KeyError: …');
    assert.equal(redacted('TypeError [ERR_INVALID_URL]: bad'), 'exit code 1: TypeError: …');
    assert.equal(
      redacted('Exception in thread "main" java.lang.NullPointerException'),
      'exit code 1: NullPointerException: …',
    );
    assert.equal(redacted('PatientHasError: decoded from the input'), 'exit code 1: …');
  });

  it('keeps no word of a message, wherever it stands', () => {
    const message = textOf('secret', 'Error', 'TypeError', 'Exception in thread "', ...': ."\'[]$\n', ': ');
    forAll(message, (stderr) => assert.match(redacted(stderr), /^exit code 1((: (Type)?Error|: Exception)?: …)?$/));
  });
});

describe('Markdown', () => {
  it("makes no markup of any user's text", () => {
    const text = textOf(...'ab1 .)-+=*_`~[]()<>&#|!\\:@$\n\t', 'http://', 'www.', '---', '    ', '1. ');
    const own = ['heading', 'paragraph', 'table', 'code', 'space', 'text', 'escape'];
    forAll(text, fc.constantFrom(0, 1, 2, 3), (value, kind) => {
      const blocks = [
        heading(2, value),
        paragraph(value),
        { kind: 'code', text: value },
        ...table([textColumn('a')], [[value]]),
      ];
      const tokens = Lexer.lex(toMarkdown([blocks[kind], paragraph('end')]));
      walkTokens(tokens, ({ type }) => assert.ok(own.includes(type), type));
      assert.deepEqual([tokens.at(-1).type, tokens.at(-1).text.trim()], ['paragraph', 'end']);
    });
  });
});
