import fc from 'fast-check';
import assert from 'node:assert/strict';
import { parseNpy } from '../../../src/node/import/predictions/npy';
import { engineAt } from '../../support/engine';
import { jsonLines } from '../../support/files';
import { fromTable, linesIn, npy, refused } from './importing';

const EXPECTED = [
  { label: 'cat', probabilities: { cat: 0.75, dog: 0.25 } },
  { label: 'dog', probabilities: { cat: 0.5 - 0.125, dog: 0.625 } },
];
const CLEAN = 'text,label,p_cat,p_dog\na,cat,0.75,0.25\nb,dog,0.375,0.625\n';
const scored = ({ probabilities }) => Object.entries(probabilities).map(([label, score]) => ({ label, score }));
const predictionsOf = async (...args) => (await fromTable(...args)).records.map(({ prediction }) => prediction);

describe('predictions', () => {
  const forms = {
    'a prefixed column for each class': [CLEAN],
    'respelt headers and percentages': ['Text;Predicted;P(CAT);P(DOG)\na;cat;75%;25%\nb;dog;37,5 %;62,5 %\n'],
    "a data frame's classes, beside true labels": [
      ',text,label,y_pred,cat,dog\n0,a,dog,cat,.75,.25\n1,b,dog,dog,.375,.625\n',
    ],
    'class columns without a label': ['text,cat,dog\na,.75,.25\nb,.375,.625\n'],
    'columns that the user names': [
      'text,x.cat,x.dog\na,.75,.25\nb,.375,.625\n',
      { columns: { probabilities: 'x.*' } },
    ],
    'printed arrays': ['text,pred,proba\na,cat,[0.75 0.25]\nb,dog,"tensor([3.75e-01, 0.625], device=\'cuda:0\')"\n'],
    'printed dictionaries': [
      `text,probs\na,"{'cat': np.float32(0.75), 'dog': 0.25}"\nb,"{np.str_('dog'): 0.625, 'cat': 0.375}"\n`,
    ],
    'lists with class numbers': [
      'text,pred,probs\na,0,"[0.75,0.25]"\nb,1.0,"[0.375,0.625]"\n',
      { classes: ['cat', 'dog'] },
    ],
    'a .npy file': [
      'text,pred\na,cat\nb,dog\n',
      { probabilities: 'p' },
      { p: npy([2, 2], Float32Array.of(0.75, 0.25, 0.375, 0.625)) },
    ],
    "a corpus's own lines": [jsonLines(EXPECTED.map((prediction) => ({ prediction })))],
    "Hugging Face's lists": [jsonLines(EXPECTED.map(scored))],
    "Hugging Face's top label": ['text,label,score\na,cat,0.75\nb,dog,0.625\n'],
    "Hugging Face's unnamed labels": [
      'text,label,score\na,LABEL_0,0.75\nb,LABEL_1,0.625\n',
      { classes: ['cat', 'dog'] },
    ],
    'a zero-shot pipeline': [
      jsonLines([
        { sequence: 'a', labels: ['cat', 'dog'], scores: [0.75, 0.25] },
        { sequence: 'b', labels: ['dog', 'cat'], scores: [0.625, 0.375] },
      ]),
    ],
  };
  for (const [name, args] of Object.entries(forms)) {
    it(`are read from ${name}`, async () => assert.deepEqual(await predictionsOf(...args), EXPECTED));
  }

  it('turn logits into probabilities', async () => {
    const [{ label, probabilities }] = await predictionsOf(jsonLines([{ logits: [1000, 1000 + Math.log(3)] }]));
    assert.deepEqual([label, probabilities[1].toFixed(6)], ['1', '0.750000']);
  });

  it('need no probabilities, and say what is lost', async () => {
    const { records, note } = await fromTable('text,prediction\na,[UNK]\n');
    assert.deepEqual(records[0].prediction, { label: '[UNK]' });
    assert.match(note, /No probabilities were found/);
  });

  it("take one score that parts two classes for the upper class's probability", async () => {
    const predictions = await predictionsOf('text,prediction,probability\na,cat,0.25\nb,dog,0.625\n');
    assert.deepEqual(predictions, EXPECTED);
  });

  it("take no rating, and no score too low to be the label's, for a confidence", async () => {
    for (const scores of [
      [3, 1, 5],
      [0.1, 0.2, 0.9],
    ]) {
      const { records, note } = await fromTable(
        jsonLines(scores.map((score, i) => ({ text: `t${i}`, label: `c${i % 2}`, score }))),
      );
      assert.deepEqual(records[0].prediction, { label: 'c0' });
      assert.match(note, /Not used.*"score"/);
    }
  });

  it('take no list of true labels for the names of the classes', async () => {
    const predictions = await predictionsOf(jsonLines([{ text: 'a', labels: [1, 0], probs: [0.75, 0.25] }]));
    assert.deepEqual(predictions, [{ label: '0', probabilities: { 0: 0.75, 1: 0.25 } }]);
  });

  const faults = [
    [
      '{"pred":"a","embedding":[1,Infinity]}',
      /t:1: "\[1,Infinity\]" in column "embedding" holds something that is not/,
    ],
    [CLEAN.replace('0.375,0.625', '-0.5,1.5'), /t:3: a probability cannot be negative/],
    [CLEAN.replace('0.375', 'NaN'), /t:3: "NaN" in column "p_cat" is not a number/],
    [CLEAN.replace('0.375', '0.1'), /t:3: probabilities must sum to 1: these sum to 0.725/],
    ['text,pred,cat,dog\na,cat,5,1\nb,dog,1,5\n', /t:2: probabilities must sum to 1/],
    ['{"probs":{"a":1}}\n{"probs":{"a":null}}', /t:2: .*not a number/],
    ['{"probs":[1,0]}\n{"probs":[1,0,0]}', /t:2: the row has 3 probabilities for 2 classes/],
    ['{"pred":"a","probs":[0.9,0.1]}', /which class is which.*--classes/],
    ['text,label,confidence\na,cat,3\nb,dog,1\n', /t:2: the confidence 3 is not a probability/],
    [CLEAN.replace('b,dog', 'b,eel'), /t:3: the label "eel" is none of the classes/],
    [CLEAN.replace('a,cat', 'a,dog'), /t:2: "label" is not the most probable class in 1 row. If it holds true labels/],
    ['pred,embedding\na,[1 2 ... 9]\n', /t:2: .*was shortened/],
    ['pred,embedding\na,[1 2]\nb,[1]\n', /t:3: the embedding has 1 values/],
  ];
  for (const [text, message] of faults) it(`are refused with ${message}`, () => refused(fromTable(text), message));

  it('make a corpus that opens, with images, embeddings and training items', async () => {
    const files = {
      'a.png': Buffer.from([0x89, 0, 1]),
      e: npy([1, 2], Float32Array.of(0.1, 2)),
      train: 'target,e0,e1\n1,3,4\n',
    };
    const request = { embeddings: 'e', training: 'train', classes: ['cat', 'dog'] };
    const { out } = await fromTable('image,pred\na.png,0\n', request, files);
    const { corpus } = await engineAt(out);
    const [{ id, input, prediction, embedding }] = corpus.executions;
    assert.deepEqual([id, input.read(), prediction, embedding], ['a.png', files['a.png'], { label: 'cat' }, [0.1, 2]]);
    assert.deepEqual(linesIn(out, 'training.jsonl'), [{ id: '1', label: 'dog', embedding: [3, 4] }]);
    await refused(fromTable(CLEAN, { embeddings: 'e' }, files), /e: has 1 rows, but .*t has 2/);
  });
});

describe('a .npy file', () => {
  it('gives back any matrix, in either order, and is refused wherever it is cut', () => {
    const matrices = fc
      .integer({ min: 1, max: 4 })
      .chain((width) =>
        fc.array(
          fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), { minLength: width, maxLength: width }),
          { minLength: 1 },
        ),
      );
    const property = fc.property(matrices, fc.nat(), (matrix, at) => {
      const shape = [matrix.length, matrix[0].length];
      const byRow = npy(shape, Float64Array.from(matrix.flat()), '<f8');
      const byColumn = npy(
        shape,
        Float64Array.from(matrix[0].flatMap((_, c) => matrix.map((row) => row[c]))),
        '<f8',
        'True',
      );
      assert.deepEqual([parseNpy(byRow, 'f'), parseNpy(byColumn, 'f')], [matrix, matrix]);
      assert.throws(() => parseNpy(byRow.subarray(0, at % byRow.length), 'f'), { name: 'InputError' });
    });
    fc.assert(property, { seed: 1 });
  });

  it('holds half floats, big-endian numbers and spare axes', () => {
    assert.deepEqual(parseNpy(npy([1, 1, 2], Uint16Array.of(0x3e00, 0xc000), '<f2'), 'f'), [[1.5, -2]]);
    assert.deepEqual(parseNpy(npy([1, 1], Uint8Array.of(1, 0), '>i2'), 'f'), [[256]]);
  });

  it('holds unsigned numbers past the signed range, in either byte order, and booleans', () => {
    const read = (data, descr) => parseNpy(npy([1, 2], data, descr), 'f')[0];
    assert.deepEqual(read(Uint16Array.of(65535, 1), '<u2'), [65535, 1]);
    assert.deepEqual(read(Uint32Array.of(2 ** 32 - 1, 1), '<u4'), [2 ** 32 - 1, 1]);
    assert.deepEqual(read(BigUint64Array.of(2n ** 63n, 1n), '<u8'), [2 ** 63, 1]);
    assert.deepEqual(read(Uint8Array.of(255, 0, 0, 1), '>u2'), [65280, 1]);
    assert.deepEqual(read(Uint8Array.of(1, 0), '|b1'), [1, 0]);
  });

  it('is refused if it is pickled, not a matrix, or not finite', () => {
    assert.throws(() => parseNpy(npy([1, 1], new Uint8Array(8), '|O'), 'f'), /does not hold plain numbers/);
    assert.throws(() => parseNpy(npy([1, 2, 2], new Float32Array(4)), 'f'), /shape \(1, 2, 2\)/);
    assert.throws(() => parseNpy(npy([1, 2], Float32Array.of(1, NaN)), 'f'), /\[0, 1\] is not a number/);
  });
});
