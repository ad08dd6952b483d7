import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { drawBelow, seededRandom } from '../../src/core/base/random';
import { carial, carialJson, reviewOverStdio } from './cli';
import { folderWith, jsonLines } from './files';

const WORDS = 'order parcel invoice refund address basket coupon stock courier receipt label window'.split(' ');
const SIGNS = ',;:!-()*#%=+~';

/** Short notes, of which one in `every` holds a price. */
export function notes(count, { every = 18, from = 0 } = {}) {
  const random = seededRandom(from + 1);
  const word = () => WORDS[drawBelow(random, WORDS.length)];
  const sign = () => SIGNS[drawBelow(random, 3 * SIGNS.length)] ?? '';
  return Array.from({ length: count }, (_, i) => {
    const words = Array.from({ length: 4 + drawBelow(random, 8) }, () => word() + sign()).join(' ');
    return { id: `n${from + i}`, input: `${words} ${from + i}${i % every === 7 ? ` costs $${i}` : ''}.` };
  });
}

export const rightOutput = ({ input }) => `<p>${input}</p>`;
export const losingPrices = (note) => rightOutput(note).replace(/\$\d+/, '[?]');

/** A corpus that goes through the command line alone, with a reviewer who knows what is right. */
export class Field {
  readonly folder = path.join(folderWith(), 'corpus');
  /** The ids that `review` has been offered. */
  readonly read = new Set<string>();
  private rows = new Map();

  /** `program` gives a note's output, or nothing for a crash. */
  capture(inputs, program) {
    const rows = inputs.map((note) => {
      const output = program(note);
      return output === undefined
        ? { ...note, output: '', exitCode: 1, stderr: 'Error: no price' }
        : { ...note, output };
    });
    this.rows = new Map(rows.map((row) => [row.id, row]));
    const table = path.join(folderWith({ 'rows.jsonl': jsonLines(rows) }), 'rows.jsonl');
    const { status, stderr } = carial(['import', table, '--out', this.folder, '--replace']);
    assert.equal(status, 0, stderr);
    return this;
  }

  /** As a script of the user's would do it, with no history. */
  overwrite(inputs, program) {
    this.capture(inputs, program);
    fs.rmSync(path.join(this.folder, 'history'), { recursive: true, force: true });
  }

  truthOf(id, severity = 'normal') {
    const row = this.rows.get(id);
    if (row.output === rightOutput(row)) return { id, verdict: 'pass' };
    const symptom = row.output === losingPrices(row) ? 'price is lost' : 'output is missing';
    return { id, verdict: 'fail', symptoms: [symptom], severity };
  }

  async review(count, { severity = 'normal', args = [] as string[] } = {}) {
    const done = await reviewOverStdio(this.folder, ['--budget', `${count}`, ...args], (id) =>
      this.truthOf(id, severity),
    );
    assert.equal(done.status, 0, done.stderr);
    for (const id of done.ids) this.read.add(id);
    return done;
  }

  run(command, ...args) {
    const { status, stderr } = carial([command, this.folder, ...args]);
    assert.equal(status, 0, stderr);
  }

  report(...args) {
    return carialJson(['report', this.folder, '--format', 'json', ...args]);
  }

  changes() {
    return carialJson(['changes', this.folder, '--json']);
  }

  /** Why the gate fails, or nothing if it passes. */
  gate(limit) {
    const { status, stderr } = carial(['report', this.folder, '--max-risk', `${limit}`]);
    assert.ok(status === 0 || status === 1, stderr);
    return status === 0 ? '' : stderr;
  }
}
