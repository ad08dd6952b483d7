import { DOMParser } from '@xmldom/xmldom';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import * as xpath from 'xpath';
import { InputError } from '../../../src/core/base/errors';
import { MAX_NESTING } from '../../../src/core/base/limits';
import { seededRandom } from '../../../src/core/base/random';
import { mean } from '../../../src/core/base/statistics';
import { orUnreadable, readXml, textData, Unreadable } from '../../../src/core/checks/documents';
import { FORMATS } from '../../../src/core/checks/formats';
import { readHyperplane } from '../../../src/core/checks/hyperplane';
import { indicatorGraph } from '../../../src/core/checks/indicators';
import { junitXml } from '../../../src/core/checks/junit';
import { finderOf } from '../../../src/core/checks/selectors';
import { checkSettingsSchema } from '../../../src/core/settings/checks';
import { transformText } from '../../../src/core/settings/transforms';
import { DataSet } from '../../../src/node/checks/data-set';
import { TimeLimit } from '../../../src/node/files/time-limit';
import { formOf, testIn } from '../../../src/protocol/behaviour';
import { binOf, binsFor, edgeOf } from '../../../src/protocol/histogram';
import { forAll, textOf } from '../../support/property';

const number = fc.double({ noNaN: true, min: -1e9, max: 1e9 }).map((value) => value + 0);
const transform = (how, text) => transformText(how, text, seededRandom(1));

const { element } = fc.letrec((tie) => ({
  element: fc.record({
    name: fc.constantFrom('a', 'b'),
    attributes: fc.dictionary(fc.constantFrom('x', 'y'), fc.constantFrom('1', '2')),
    children: fc.array(fc.oneof({ maxDepth: 3 }, fc.constantFrom('t', 'u'), tie('element')), { maxLength: 3 }),
  }),
}));

function xmlOf(node, isLaidOut = false): string {
  if (typeof node === 'string') return isLaidOut ? `<![CDATA[${node}]]>` : node;
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${value}"`);
  const inside = node.children.map((child) => xmlOf(child, isLaidOut)).join(isLaidOut ? '<!-- c -->' : '');
  const [space, written] = isLaidOut ? ['\r\n  ', attributes.reverse()] : ['', attributes];
  return `<${node.name}${written.join('')}>${space}${inside}${space}</${node.name}>`;
}

describe('reading any output', () => {
  it('gives facts or says that it is unreadable, in every format', () => {
    const text = textOf(...'{}[]":,\\<>/=&;1.e- a\n', '‹masked›', '"weights"', '"label"', '<a>', '</a>', 'null');
    forAll(text, fc.boolean(), (output, loosely) => {
      for (const format of Object.values(FORMATS)) {
        const facts = orUnreadable(() => format(output, loosely));
        assert.ok(facts instanceof Unreadable || facts.size > 0);
      }
    });
  });

  it('reads XML the same in any layout, and differently once a value changes', () => {
    forAll(element, (root) => {
      const plain = xmlOf(root);
      assert.deepEqual(FORMATS.xml(xmlOf(root, true), false), FORMATS.xml(plain, false));
      const changed = plain.replace(/[tu12](?=[^tu12]*$)/, 'z');
      if (changed !== plain) assert.notDeepEqual(FORMATS.xml(changed, false), FORMATS.xml(plain, false));
    });
  });

  it('finds each number as it was printed', () => {
    forAll(fc.array(number), fc.constantFrom(' ', ',', ', x=', '\r\n'), (numbers, between) =>
      assert.deepEqual([...FORMATS.numbers(numbers.join(between), true).values()].slice(0, -1), numbers),
    );
  });

  it('finds the last hyperplane among other lines', () => {
    const plane = fc.record({ weights: fc.array(number, { minLength: 1 }), bias: number }, { noNullPrototype: true });
    forAll(plane, plane, fc.constantFrom('\n', '\r\n', '\r'), (first, last, end) =>
      assert.deepEqual(readHyperplane(['go', JSON.stringify(first), JSON.stringify(last), 'done'].join(end)), last),
    );
  });

  it('gives the indicators of a weight log, however its arrays nest', () => {
    const weights = fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 4, maxLength: 4 });
    const shapes = [(w) => w, (w) => [w.slice(0, 2), w.slice(2)], (w) => w.map((one) => [[[one]]])];
    forAll(fc.array(weights, { minLength: 2 }), fc.constantFrom(...shapes), (epochs, shape) => {
      const log = epochs.map((w) => `${JSON.stringify({ weights: { layer: shape(w) } })}\r\n50% done\r`).join('');
      const changes = epochs.slice(1).map((w, epoch) => w.map((weight, i) => weight - epochs[epoch][i]));
      const variance = changes.map((all) => mean(all.map((change) => change ** 2)) - mean(all) ** 2);
      assert.deepEqual(indicatorGraph(log).layers, [{ layer: 'layer', mean: changes.map(mean), variance }]);
    });
  });
});

describe('deep nesting', () => {
  const json = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;
  const xml = (depth) => `${'<a>'.repeat(depth)}1${'</a>'.repeat(depth)}`;
  const readers = {
    'a comparison of JSON': (depth) => FORMATS.json(json(depth), false),
    'a comparison of XML': (depth) => FORMATS.xml(xml(depth), false),
    'a JSONPath': (depth) => finderOf({ jsonpath: '$..[?@ == 1]' })(json(depth)),
    'an XPath': (depth) => finderOf({ xpath: '/a[. = 1]' })(xml(depth)),
    'a weight log': (depth) =>
      indicatorGraph(`{"weights":${'['.repeat(depth - 1)}1${']'.repeat(depth - 1)}}\n`.repeat(2)),
  };
  for (const [name, read] of Object.entries(readers)) {
    it(`is read up to the limit by ${name}, and refused past it`, () => {
      assert.ok(read(MAX_NESTING));
      for (const depth of [MAX_NESTING + 1, 20_000])
        assert.throws(
          () => read(depth),
          (error) => error instanceof Unreadable && /nested more than 1000 deep/.test(error.message),
        );
    });
  }
});

describe('a selector', () => {
  it("finds what the DOM's own order of nodes would", () => {
    const paths = [
      '(//a | //b)[2]',
      '//@x | //text()',
      '(//b/ancestor::*)[last()]',
      '//a/preceding::*[1]',
      '(//@y/..)[2]',
    ];
    forAll(element, fc.constantFrom(...paths), (root, path) => {
      const [first] = xpath.select(path, new DOMParser().parseFromString(xmlOf(root), 'text/xml'));
      assert.equal(finderOf({ xpath: path })(xmlOf(root))?.excerpt, first?.toString());
    });
    assert.equal(finderOf({ xpath: '(//b | /a/namespace::m)[1]' })('<a xmlns:m="urn:m"><b/></a>').value, 'urn:m');
  });

  it('takes the value at a JSONPath', () => {
    forAll(fc.string(), fc.jsonValue(), (key, value) => {
      const found = finderOf({ jsonpath: `$[${JSON.stringify(key)}][0]` })(JSON.stringify({ [key]: [value] }));
      assert.equal(found.value, typeof value === 'string' ? value : JSON.stringify(value));
    });
  });

  it('that is mistyped is refused as bad input', () => {
    const typed = fc.string({
      unit: fc.constantFrom(...'/a@[]().*$?1:"\'=', '//', 'f(', 'count('),
      minLength: 1,
      maxLength: 6,
    });
    forAll(fc.constantFrom('regex', 'xpath', 'jsonpath'), typed, (kind, source) => {
      try {
        finderOf({ [kind]: source })(kind === 'xpath' ? '<a a="1"><a/></a>' : '{"a":[1]}');
      } catch (error) {
        assert.ok(error instanceof InputError, error.stack);
      }
    });
  });

  it('is valid or not according to its flags', () => {
    for (const [regex, flags, isValid] of [
      ['\\-', 'u', false],
      ['a', 'ii', false],
      ['[\\u{1F600}-\\u{1F64F}]', 'u', true],
    ]) {
      for (const check of [
        { kind: 'signature', regex, flags },
        { kind: 'metamorphic', transform: { regex, flags } },
        { kind: 'golden', command: ['a'], number: { regex, flags } },
      ])
        assert.equal(checkSettingsSchema.safeParse({ name: 'n', ...check }).success, isValid, JSON.stringify(check));
    }
  });

  it('that exhausts the room for its repeats is cut off', () => {
    const match = () => /^(?:(a)|(b))*c/.test('a'.repeat(2e7));
    assert.throws(() => new TimeLimit('a pattern').run('e1', match), /a pattern was cut off.*"e1"/);
  });
});

describe('a transformation of any text', () => {
  const text = textOf(...'ab1. -', 'he', 'she', '\n', '\r\n', '2e-3');
  const linesOf = (value) => value.split(/\r?\n/).filter(Boolean).sort();

  it('keeps the lines that it reorders', () => {
    forAll(text, fc.constantFrom('reverse-lines', 'shuffle-lines', 'crlf', 'add-blank-lines'), (value, how) =>
      assert.deepEqual(linesOf(transform(how, value)), linesOf(value)),
    );
  });

  it('negates each number', () => {
    forAll(fc.array(number), (numbers) => {
      const negated = transform('negate-numbers', numbers.join(', ')).split(', ').filter(Boolean);
      assert.deepEqual(
        negated.map(Number),
        numbers.map((value) => -value),
      );
    });
  });

  it('that swaps two words is its own inverse', () => {
    const swap = { replaceWords: { he: 'she', she: 'he' } };
    forAll(text, (value) => transform(swap, transform(swap, value)) === value);
  });

  it('takes a word for text, whatever signs it holds', () => {
    const word = fc.string({ unit: fc.constantFrom(...'aİß\\^$.*+?()[]{}|/-'), minLength: 1 });
    forAll(word, (one) => {
      assert.equal(transform({ replaceWords: { [one]: '$&' } }, `x ${one} y`), 'x $& y');
      assert.equal(transform({ deleteWords: [one] }, `x ${one} y`), 'x y');
    });
  });
});

describe('any data set', () => {
  it('gives its points, and is written back as it was', () => {
    const row = fc.tuple(number, number, fc.constantFrom('1', '-1'));
    const layout = fc.tuple(fc.constantFrom(',', ';', '\t', ' '), fc.constantFrom('\n', '\r\n', '\r'), fc.boolean());
    forAll(fc.array(row, { minLength: 2 }), layout, (rows, [separator, end, hasHeader]) => {
      const text = [...(hasHeader ? [['x', 'y', 'label']] : []), ...rows]
        .map((cells) => cells.join(separator) + end)
        .join('');
      const dataSet = DataSet.read(textData(text));
      assert.deepEqual(
        dataSet.points(),
        rows.map(([x, y, label]) => ({ label, attributes: [x, y] })),
      );
      assert.equal(dataSet.write(dataSet.rows).text(), text);
    });
  });

  it('has its header told from a row with missing values', () => {
    assert.equal(DataSet.read(textData('1,NA,a\n2,3,b\n4,5,a')).rows.length, 3);
    assert.equal(DataSet.read(textData('x,label\n?,a\n2,b\n4,a')).rows.length, 3);
  });
});

describe('any behaviour test', () => {
  it('comes back from its form unchanged', () => {
    const word = fc.constantFrom('a', 'two words', '"', "it's", 'a\\b', '');
    const measure = fc.oneof(
      fc.constantFrom({ label: 'cat' }, { matches: 'a+' }, { number: { regex: '(\\d)', flags: 'i' } }),
      fc.array(word, { maxLength: 3 }).map((words) => ({ number: { command: ['tool', ...words] } })),
    );
    const share = fc.integer({ min: 1, max: 1000 }).map((thousandths) => thousandths / 1000);
    const rule = fc.oneof(
      fc.record({ expect: fc.constant('output'), atLeast: share }),
      fc.record({ expect: fc.constantFrom('invariant', 'lower'), against: fc.constant('b'), threshold: share }),
      fc.record({
        expect: fc.constant('higher'),
        transform: fc.constantFrom('crlf', { append: '!' }),
        threshold: share,
      }),
    );
    forAll(measure, rule, (how, what) => {
      const equals = how.number && what.expect === 'output' ? { equals: 2.5 } : {};
      const test = { kind: 'behaviour', name: 'n', set: 'a', ...how, ...what, ...equals };
      assert.deepEqual(JSON.parse(JSON.stringify(testIn(formOf(test)))), test);
    });
  });

  it('has a bin for each value', () => {
    forAll(
      fc.array(fc.integer({ min: -1e6, max: 1e6 }), { minLength: 1 }),
      fc.constantFrom(1, 7, 1e6),
      (whole, scale) => {
        const values = whole.map((value) => value / scale);
        const bins = binsFor(values);
        assert.ok(bins.count <= 22);
        for (const value of values)
          assert.ok(edgeOf(bins, binOf(bins, value)) <= value && value <= edgeOf(bins, binOf(bins, value) + 1));
      },
    );
  });
});

describe('JUnit XML', () => {
  it('is well formed whatever a violation says', () => {
    forAll(textOf(...'a<>&"\'\0\x1b\uffff\n', '\ud800', ']]>', '&amp;'), (text) => {
      const violations = [{ id: text, group: text, message: text }];
      const xml = junitXml(text, [
        { name: text, kind: 'golden', status: 'failed', summary: text, description: text, ms: 1, violations },
      ]);
      assert.doesNotMatch(xml, /(?![\n\t])[\p{Cc}\p{Cs}\uffff]/u);
      assert.equal(readXml(xml).getElementsByTagName('failure').length, 1);
    });
  });
});
