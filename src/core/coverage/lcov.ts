import { getOrAdd } from '../base/collections';
import { InputError } from '../base/errors';
import { forEachLineAt } from '../base/text';
import type { CoveredFunction, FileCoverage } from './coverage';
import { digitsAt, toNumber, type CoverageReader } from './reader';

/** Some tools copy gcov's signs: those for code that was never reached, and a star for a line that ran in part. */
const countOf = (text = ''): number => (/^\s*(?:[#=$%]{5}|-)\s*$/.test(text) ? 0 : toNumber(text.replace(/\*$/, '')));

/** From `SF:` to `end_of_record`. Its records come in any order, so functions get their lines at the end. */
class Section {
  /** By name for `FN`, where one name can start on several lines, and by `#index` for `FNL`. */
  private readonly starts = new Map<string, number[]>();
  private readonly calls: { key: string; name: string; count: number }[] = [];

  constructor(private readonly targets: FileCoverage[]) {}

  /** Nearly all of a file is `DA:line,count` in plain digits, read here where it lies. False for anything else. */
  readPlainLine(text: string, start: number, end: number): boolean {
    if (!text.startsWith('DA:', start)) return false;
    let comma = start + 3;
    while (comma < end && text[comma] !== ',') comma++;
    const line = digitsAt(text, start + 3, comma);
    const count = digitsAt(text, comma + 1, end);
    if (line < 0 || count < 0) return false;
    for (const target of this.targets) target.addLine(line, count);
    return true;
  }

  /** False if the record is malformed. Records of other kinds say nothing about lines or functions. */
  read(kind: string, value: string): boolean {
    switch (kind) {
      case 'DA': {
        const [number, written] = value.split(',', 2);
        const [line, count] = [toNumber(number), countOf(written)];
        if (!Number.isInteger(line) || !Number.isFinite(count)) return false;
        for (const target of this.targets) target.addLine(line, count);
        return true;
      }
      case 'FN':
        return parse(/^(-?\d+),(?:\d+,)?(.*)$/s, value, (line, name) => this.start(name, line));
      case 'FNL':
        return parse(/^(\d+),(-?\d+)/, value, (index, line) => this.start(`#${index}`, line));
      case 'FNDA':
        return parse(/^([^,]+),(.*)$/s, value, (count, name) => this.call(name, name, count));
      case 'FNA':
        return parse(/^(\d+),([^,]+),(.*)$/s, value, (index, count, name) => this.call(`#${index}`, name, count));
      default:
        return true;
    }
  }

  end(): void {
    for (const { key, name, count } of this.calls) {
      const lines = this.starts.get(key) ?? [0];
      const covered: CoveredFunction = { line: lines.length > 1 ? lines.shift()! : lines[0], name, count };
      for (const target of this.targets) target.addFunction(covered);
    }
  }

  private start(key: string, line: string): boolean {
    getOrAdd(this.starts, key, () => []).push(Number(line));
    return true;
  }

  private call(key: string, name: string, text: string): boolean {
    const count = countOf(text);
    this.calls.push({ key, name, count });
    return !Number.isNaN(count);
  }
}

function parse(pattern: RegExp, value: string, use: (...fields: string[]) => boolean): boolean {
  const match = pattern.exec(value);
  return match !== null && use(...match.slice(1));
}

export const lcov: CoverageReader = {
  title: 'LCOV',
  recognises: ({ text, json, xmlRoot }) => json.length === 0 && !xmlRoot && /^[ \t]*(TN|SF):/m.test(text),

  read({ file, text }, into) {
    into.hasFunctions = true;
    let test = '';
    let section: Section | undefined;
    const last = { record: '', line: 0 };
    forEachLineAt(text, (start, end, line) => {
      if (section?.readPlainLine(text, start, end)) return void (last.line = line);
      const record = text.slice(start, end).trim();
      if (!record) return;
      const colon = record.indexOf(':');
      const kind = colon < 0 ? record : record.slice(0, colon);
      const value = record.slice(kind.length + 1);
      if (kind[0] !== '#') [last.record, last.line] = [record, line];
      if (kind === 'TN') {
        test = value.replace(/,diff$/, '');
      } else if (kind === 'SF' || kind === 'KF') {
        if (section) throw new InputError('is truncated: the section before has no end_of_record', { file, line });
        section = new Section([into.file(value), into.testFile(test, value)].filter((target) => !!target));
      } else if (kind === 'end_of_record') {
        section?.end();
        section = undefined;
      } else if (section ? !section.read(kind, value) : kind === 'DA') {
        const cause = section ? 'is truncated or malformed' : 'has no SF: record before it';
        throw new InputError(`the record "${record.slice(0, 80)}" ${cause}`, { file, line });
      }
    });
    // A cut just after a section leaves the first letters of the next one's TN: or SF:.
    if (section || /^(T|TN|TN:.+|S|SF)$/.test(last.record)) {
      throw new InputError('is truncated: the last section has no end_of_record', { file, line: last.line });
    }
  },
};
