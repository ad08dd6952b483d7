import fc from 'fast-check';
import assert from 'node:assert/strict';
import { range } from '../../../src/core/base/collections';
import { seededRandom } from '../../../src/core/base/random';
import { differenceBetween } from '../../../src/core/checks/difference';
import { textData } from '../../../src/core/checks/documents';
import { indicatorGraph } from '../../../src/core/checks/indicators';
import { differenceInRuns, runsNeeded } from '../../../src/core/checks/repeated-runs';
import { maskerOf } from '../../../src/core/corpus/masks';
import { defaultSettings } from '../../../src/core/settings/settings';
import { transformText } from '../../../src/core/settings/transforms';
import { bytesData } from '../../../src/node/checks/commands';
import { DataSet } from '../../../src/node/checks/data-set';

const samenessOf = (format, more = {}) => ({
  format,
  tolerance: 0,
  relativeTolerance: 0,
  ...more,
});
function differ(format, a, b, { masks = [], ...more } = {}) {
  const mask = maskerOf({ ...defaultSettings(), masks });
  return differenceBetween(textData(mask(a)), textData(mask(b)), samenessOf(format, more));
}

describe('comparing two outputs', () => {
  it('tells any two texts apart, exactly', () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab \n\r1é') });
    fc.assert(
      fc.property(text, text, (a, b) => Boolean(differ('exact', a, b)) === (a !== b)),
      { seed: 1 },
    );
    assert.match(differ('exact', 'a\nb c', 'a\nb, c').message, /^line 2 has/);
    assert.equal(differ('exact', 'a b', 'a, b').group, differ('exact', 'x\nyy zz', 'x\nyy, zz').group);
    assert.ok(differenceBetween(bytesData(Buffer.of(0, 255)), bytesData(Buffer.of(0, 254)), samenessOf('exact')));
  });

  it('reads JSON whatever its layout', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.jsonValue(), (a, b) => {
        assert.equal(differ('json', JSON.stringify(a), JSON.stringify(a, null, 2)), undefined);
        assert.ok(differ('json', JSON.stringify([a]), JSON.stringify([a, b])));
      }),
      { seed: 1 },
    );
    assert.equal(differ('json', '{"a":1.0,"b":2}', '\uFEFF{"b":2,"a":1}'), undefined);
    assert.equal(differ('json', '{"a":[1,{"n":2}]}', '{"a":[1,{"n":3}]}').group, '$.a.n differs');
    for (const [a, b] of [
      ['1', '"1"'],
      ['[]', '{}'],
      ['9007199254740993', '9007199254740992'],
      ['{}', '{'],
    ]) {
      assert.ok(differ('json', a, b), `${a} and ${b}`);
    }
    assert.throws(() => differ('json', '['.repeat(9999) + ']'.repeat(9999), 'x'), /nested more than 1000/);
  });

  it('reads XML whatever its layout', () => {
    const a = '<r xmlns="u" a="1" b="2"><x>1 &lt; 2</x><y/></r>';
    const b =
      '<?xml version="1.0"?>\n<n:r xmlns:n="u" b="2" a="1">\n <!-- c --><n:x><![CDATA[1 < 2]]></n:x><n:y></n:y></n:r>';
    assert.equal(differ('xml', a, b), undefined);
    assert.ok(differ('xml', '<r><x/><y/></r>', '<r><y/><x/></r>'));
    assert.ok(differ('xml', '<r>a<x/></r>', '<r><x/>a</r>'));
    assert.equal(differ('xml', '<r a="1.00"/>', '<r a="1.01"/>', { tolerance: 0.02 }), undefined);
    assert.equal(differ('xml', '<r a="1.00"/>', '<r a="1.01"/>').group, '/r/@a differs');
  });

  it('allows numbers a tolerance, and the text around them none', () => {
    assert.equal(differ('numbers', 'x = 1.0, 1e3', 'x = 1.1,  1000', { tolerance: 0.1 }), undefined);
    assert.ok(differ('numbers', 'x = 1.0', 'x = 1.11', { tolerance: 0.1 }));
    assert.ok(differ('numbers', 'x = 1', 'y = 1', { tolerance: 0.1 }));
    assert.ok(differ('numbers', '1', 'NaN', { tolerance: 9 }));
    assert.equal(differ('numbers', '1000', '1005', { relativeTolerance: 0.01 }), undefined);
    assert.equal(differ('numbers', '2 -3 0', '-2 3 0', { negated: true }), undefined);
    assert.ok(differ('numbers', '2', '2', { negated: true }));
    assert.throws(() => differ('numbers', 'a', 'a', { negated: true }), /without a number/);
  });

  it('respects masks, even those that cut across the syntax', () => {
    const masks = ['"at": ?\\d+', 'at="\\d+"', '\\d{4}'];
    assert.equal(differ('exact', 'in 2020', 'in 2021', { masks }), undefined);
    assert.equal(differ('json', '{"at": 1,"y":[2020],"n":1}', '{"n":1,"at":2,"y":[2021]}', { masks }), undefined);
    assert.equal(differ('json', '{"at":1,"n":1}', '{"at":2,"n":2}', { masks }).group, '$.n differs');
    assert.equal(differ('xml', '<r at="1" y="2020">2020</r>', '<r y="2021" at="2">2021</r>', { masks }), undefined);
  });
});

describe('comparing repeated runs', () => {
  function alarms(shift: number, trials: number) {
    return range(trials).filter((trial) => {
      const random = seededRandom(trial);
      const skewed = () => -Math.log(1 - random());
      const runs = (offset) =>
        range(8).map(() => new Map(range(6).map((i) => [`number ${i}`, skewed() + (i ? 0 : offset)])));
      return differenceInRuns(runs(0), runs(shift), { level: 0.05, sameness: samenessOf('numbers'), random });
    }).length;
  }

  it('keeps to its false-alarm rate on skewed data', () => {
    const count = alarms(0, 1000);
    assert.ok(count > 30 && count < 70, `${count} of 1000`);
  });

  it('detects a shift in one number of six', () => assert.ok(alarms(3, 50) >= 45));

  it('knows how many runs a level takes', () => {
    assert.deepEqual([0.05, 0.01, 0.0001, 1e-7].map(runsNeeded), [5, 6, 10, undefined]);
  });
});

describe('an indicator graph', () => {
  it("is the mean and variance of each layer's changes", () => {
    const log =
      'starting\r\n{"epoch":0,"weights":{"a":[[0,0],[0,0]]}}\r\n{"epoch":1,"loss":2,"weights":{"a":[[1,3],[1,3]]}}\r\n';
    assert.deepEqual(indicatorGraph(log), {
      epochs: [1],
      layers: [{ layer: 'a', mean: [2], variance: [1] }],
      loss: [2],
    });
  });

  it('names the line at fault', () => {
    for (const bad of ['{"weights":[null]}', '{"weights":[1,2]}', '{"weights":[NaN]}', '{"epoch":0,"weights":[1]}']) {
      assert.throws(() => indicatorGraph(`{"weights":[1]}\n${bad}`), /line 2/);
    }
    assert.throws(() => indicatorGraph('done'), /not a weight log/);
  });
});

describe('a built-in transformation', () => {
  const cases: [unknown, string, string][] = [
    [{ replaceWords: { he: 'she', she: 'he' } }, 'He said the she-wolf', 'She said the he-wolf'],
    [
      { replaceWords: { 東京: '大阪', cafe: 'bar' } },
      '私は東京へ cafe\u0301 cafe_1 cafe',
      '私は大阪へ cafe\u0301 cafe_1 bar',
    ],
    [{ deleteWords: ['not', 'c++'] }, 'Not a note on C++', 'a note on '],
    [{ regex: '(\\d)', replacement: '<$1>', prepend: '[', append: ']' }, '1a2', '[<1>a<2>]'],
    ['negate-numbers', '1, -2.5e-3 and 3-4', '-1, 2.5e-3 and -3--4'],
    ['reverse-lines', 'a\r\nb\r\n', 'b\r\na\r\n'],
    ['add-blank-lines', 'a\nb', 'a\n\nb\n\n'],
    ['add-trailing-spaces', 'a\r\nb\n', 'a \r\nb \n'],
    ['crlf', 'a\nb\r\n', 'a\r\nb\r\n'],
  ];
  for (const [transform, text, expected] of cases) {
    it(JSON.stringify(transform), () => assert.equal(transformText(transform, text, seededRandom(1)), expected));
  }
});

describe('a data set', () => {
  it('is written back as it was laid out', () => {
    const dataSet = DataSet.read(textData('\uFEFFKind;a\r\ncat;1\r\n;\r\n  \r\n\r\ndog;2.5\r\n'), 'kind');
    assert.equal(dataSet.write(dataSet.withLabelsReversed()).text(), 'Kind;a\r\ndog;1\r\ncat;2.5\r\n');
    const bare = DataSet.read(textData('1\t2\tx\n3\t4\ty'));
    assert.equal(bare.write(bare.withAttributes((value) => value + 1, 2)).text(), '1\t3\tx\n3\t5\ty\n');
  });

  it('names what it cannot use', () => {
    assert.throws(() => DataSet.read(textData('1,5;a\n2,5;b')).points(), /row 1, column 1 .*"1,5"/);
    assert.throws(() => DataSet.read(textData('1,a\n2,b\n3,c')).withLabelsReversed(), /3 labels/);
    assert.throws(() => DataSet.read(textData('Title\n1,a\n2,b')), /not CSV.*line 2/);
    for (const top of ['Title,\nx,kind', 'x,kind\ncm,'])
      assert.throws(() => DataSet.read(textData(`${top}\n1,a\n2,b`)), /more than one row of titles/);
    assert.throws(() => DataSet.read(textData('1,0,\n2,1,')), /column 3 is empty/);
  });
});
