import fc from 'fast-check';
import assert from 'node:assert/strict';
import { range } from '../../../src/core/base/collections';
import { Alignment } from '../../../webview/shared/content/alignment';
import { wordChanges } from '../../../webview/shared/content/changes';
import { LONGEST_ROW, Rows } from '../../../webview/shared/content/rows';
import { findAll, mergeSpans, MOST_MATCHES, pieces } from '../../../webview/shared/content/spans';
import { syntaxOf } from '../../../webview/shared/content/syntax';

const SEEDED = { seed: 7, numRuns: 200 };
const anyText = fc.string({
  unit: fc.constantFrom('a', 'b', ' ', '\n', '\r\n', ';', '😀', 'x😀'.repeat(300)),
  maxLength: 40,
});
const whole = (text) => ({ text, start: 0, end: text.length });
const shown = (text, marks) => marks.map(({ start, end, style }) => `${style}:${text.slice(start, end)}`);

describe('rows', () => {
  it('hold the whole text in short rows, and cut no character in two', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const rows = new Rows(text);
        const texts = range(rows.count).map((row) => rows.textOf(row));
        assert.equal(texts.join(''), text);
        assert.ok(texts.every((row) => row.length > 0 && row.length <= LONGEST_ROW + 2 && row.isWellFormed()));
        texts.forEach((_, row) => assert.equal(rows.rowAt(rows.span(row).end - 1), row));
      }),
      SEEDED,
    );
  });

  it('number a long line once', () => {
    const rows = new Rows(`${'x'.repeat(2500)}\nlast`);
    assert.deepEqual(
      range(rows.count).map((row) => rows.lineNumber(row)),
      [1, undefined, undefined, 2],
    );
  });
});

describe('spans', () => {
  it('are merged where they overlap, and dropped where empty', () => {
    const spans = [
      [5, 9],
      [0, 2],
      [1, 3],
      [4, 4],
    ].map(([start, end]) => ({ start, end }));
    assert.deepEqual(mergeSpans(spans), [
      { start: 0, end: 3 },
      { start: 5, end: 9 },
    ]);
  });

  it('give each piece the styles of all marks over it', () => {
    const marks = [
      { start: 0, end: 4, style: 'a' },
      { start: 2, end: 5, style: 'b' },
    ];
    assert.deepEqual(shown('012345', pieces({ start: 0, end: 6 }, marks)), ['a:01', 'a b:23', 'b:4', ':5']);
  });

  it('are found for literal text in any case, up to a limit', () => {
    assert.deepEqual(findAll('axb A.B (a.b', 'a.b'), [
      { start: 4, end: 7 },
      { start: 9, end: 12 },
    ]);
    assert.equal(findAll('a'.repeat(2 * MOST_MATCHES), 'a').length, MOST_MATCHES);
  });
});

describe('syntax colours', () => {
  it('land on the right characters after markup that HTML must escape', () => {
    const text = 'a < b && "it\'s <b>";\nreturn';
    const syntax = syntaxOf(new Rows(text), 'javascriptreact');
    assert.deepEqual(shown(text, [...syntax(0), ...syntax(1)]), ['hljs-string:"it\'s <b>"', 'hljs-keyword:return']);
  });

  it('reach the end of a large text', () => {
    const text = `${'x = y;\n'.repeat(50_000)}return`;
    assert.deepEqual(shown(text, syntaxOf(new Rows(text), 'javascript')(50_000)), ['hljs-keyword:return']);
  });

  it('are absent for an unknown language', () => {
    assert.deepEqual(syntaxOf(new Rows('return'), 'no-such-language')(0), []);
  });
});

describe('a diff', () => {
  it('tells changed words from changed spacing', () => {
    const texts = ['if(a) b = 1;', 'if (a) b = 2;'];
    const marks = wordChanges(texts.map(whole)).map((side, i) => shown(texts[i], side));
    assert.deepEqual(marks, [['changed:1'], ['respaced: ', 'changed:2']]);
  });

  it('shows a carriage return or a no-break space as a change', () => {
    assert.deepEqual(shown('a\u00a0b\r\n', wordChanges(['a b\n', 'a\u00a0b\r\n'].map(whole))[1]), [
      'changed:\u00a0',
      'changed:\r',
    ]);
  });

  it('matches lines that were only indented', () => {
    const { stretches } = new Alignment([new Rows('a\nb\nc\n'), new Rows('  a\nnew\n  b\n  c\n')]);
    assert.deepEqual(
      stretches.map(({ count, matched }) => [count, matched]),
      [
        [[1, 1], true],
        [[0, 1], false],
        [[2, 2], true],
      ],
    );
  });

  it('draws every row of both texts once, in order, and marks something unless they are equal', () => {
    fc.assert(
      fc.property(anyText, anyText, fc.integer({ min: 1, max: 5 }), (before, after, block) => {
        const rows = [new Rows(before), new Rows(after)];
        const alignment = new Alignment(rows);
        const drawn = [[], []];
        let differs = false;
        for (let top = 0; top < alignment.height; top += block) {
          for (const { stretch, rows: sides } of alignment.between(top, top + block)) {
            sides.forEach((side, i) =>
              side.forEach((row) => {
                drawn[i].push(row);
                assert.equal(Math.floor(alignment.positionOf(i, row) / block), top / block);
                differs ||= !stretch.matched || alignment.changes(stretch, i, row).length > 0;
              }),
            );
          }
        }
        assert.deepEqual(
          drawn,
          rows.map(({ count }) => range(count)),
        );
        assert.equal(differs, before !== after);
      }),
      SEEDED,
    );
  });

  it('pairs rows by position where there are too many to line up', () => {
    const alignment = new Alignment([new Rows('a\n'.repeat(400_000)), new Rows('b\n'.repeat(400_000))]);
    assert.equal(alignment.isRough, true);
    assert.deepEqual(alignment.changes(alignment.stretches[0], 1, 399_999), [
      { start: 799_998, end: 799_999, style: 'changed' },
    ]);
  });
});
