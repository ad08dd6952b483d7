import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { parseNpy } from '../../../src/node/import/predictions/npy';
import { amountAt, structureAt } from '../../../src/node/import/table/cells';
import { parseCsv } from '../../../src/node/import/table/csv';
import { npy } from './importing';

const SEED = { seed: 1 };
const rowWith = (cell) => ({ cells: { cell }, place: { file: 't' } });

describe('any table', () => {
  it('places each row and an open quote on its line, among blank lines and cells of several lines', () => {
    const row = fc.tuple(fc.constantFrom('', '\n', '\n\n', ',\n', ' \n'), fc.constantFrom('x', 'x\ny', '\n\n'));
    const property = fc.property(fc.array(row), fc.constantFrom('\n', '\r\n'), (rows, ending) => {
      let text = 'id,output\n';
      const lines = rows.map(([gap, cell]) => {
        const line = (text += gap).split('\n').length;
        text += stringify([['a', cell]]);
        return line;
      });
      const read = (all) =>
        parseCsv(all.replaceAll('\n', ending), { file: 't' }, { usual: ['id', 'output'] }).rows.map(
          ({ place }) => place.line,
        );
      assert.deepEqual(read(text), lines);
      assert.throws(() => read(`${text}\nb,"x\n\n`), new RegExp(`t:${text.split('\n').length + 1}: a quote`));
    });
    fc.assert(property, SEED);
  });
});

describe('any cell', () => {
  it('gives the amount that was written in any locale, or is refused as ambiguous', () => {
    const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'sv-SE');
    const amounts = fc.tuple(fc.oneof(fc.nat(20_000), fc.nat()), fc.constantFrom(1, 10, 1000));
    const property = fc.property(amounts, locales, ([whole, divisor], locale) => {
      const text = (whole / divisor).toLocaleString(locale);
      const read = () => amountAt(rowWith(text), 'cell', locale === 'en-US' ? ',' : ';');
      const isAmbiguous = (locale === 'en-US' ? /^[1-9]\d{0,2},\d{3}$/ : /^[1-9]\d{0,2}[.,]\d{3}$/).test(text);
      if (isAmbiguous) assert.throws(read, /could be thousands or a fraction/);
      else assert.equal(read(), whole / divisor, text);
    });
    fc.assert(property, { ...SEED, numRuns: 300 });
  });

  it('gives the probabilities that Python or JSON printed, whatever the classes are called', () => {
    const name = fc.string({ unit: fc.constantFrom(...`aé '"\\,:{})`, 'None', 'array(', ' ... ') });
    const classes = fc.dictionary(name, fc.double({ min: 0, max: 1, noNaN: true }), {
      minKeys: 1,
      noNullPrototype: true,
    });
    const property = fc.property(classes, (all) => {
      const items = Object.entries(all).map(([key, p]) => `'${key.replace(/['\\]/g, '\\$&')}': np.float32(${p})`);
      assert.deepEqual(structureAt(rowWith(`{${items.join(', ')}}`), 'cell'), all);
      assert.deepEqual(structureAt(rowWith(JSON.stringify(all)), 'cell'), all);
    });
    fc.assert(property, SEED);
  });
});

describe('any .npy file', () => {
  it('gives back every 32-bit float, and a short decimal as it was typed', () => {
    const property = fc.property(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.nat(99_999), (any, digits) => {
      const [[read, decimal]] = parseNpy(npy([1, 2], Float32Array.of(any, digits / 1e4)), 'm');
      assert.deepEqual([Math.fround(read), decimal], [any, digits / 1e4]);
    });
    fc.assert(property, { ...SEED, numRuns: 1000 });
  });

  it('is read or refused, and never crashes, when a byte of its header is overwritten', () => {
    const property = fc.property(
      fc.nat(75),
      fc.constantFrom(...Buffer.from("\0\x02 09,()'<>|fiu\xff", 'latin1')),
      (at, byte) => {
        const bytes = npy([2, 3], new Float32Array(6));
        bytes[at] = byte;
        try {
          assert.ok(parseNpy(bytes, 'm').flat().every(Number.isFinite));
        } catch (error) {
          if (error.name !== 'InputError') throw error;
        }
      },
    );
    fc.assert(property, { ...SEED, numRuns: 1000 });
  });
});
