import assert from 'node:assert/strict';
import path from 'node:path';
import { countFunctions } from '../../../src/core/coverage/coverage';
import { folderWith } from '../../support/files';
import { assertUnreadable, parse, profileOf } from './parse';

const lines = (...rows) =>
  `<lines>${rows.map(([n, hits]) => `<line number="${n}" hits="${hits}" branch="False"/>`).join('')}</lines>`;
const cobertura = (classes, sources = []) =>
  `<coverage lines-covered="99"><sources>${sources.map((one) => `<source>${one}</source>`).join('')}</sources><packages><package><classes>${classes}</classes></package></packages></coverage>`;
const oneLine = `<class name="A" filename="a.py"><methods/>${lines([1, 1])}</class>`;

describe('Cobertura', () => {
  it('counts a line once, though its method, its class and a repeated class all list it', () => {
    const methods = `<methods><method name="&lt;Run&gt;b__0" signature="(int)">${lines([4, 2], [3, 2])}</method><method name="idle">${lines([8, 0])}</method></methods>`;
    const twice =
      `<class name="A/&lt;&gt;c" filename="a.cs">${methods}${lines([3, 2], [4, 2], [8, 0], [9, 1])}</class>`.repeat(2);
    const partial = `<class name="A" filename="b.cs">${lines([1, '18446744073709551615'])}</class>`;
    const text = cobertura(twice + partial);
    assert.deepEqual(profileOf(text), {
      'a.cs:3': 2,
      'a.cs:4': 2,
      'a.cs:9': 1,
      'a.cs:3:<Run>b__0(int)': 4,
      'b.cs:1': 2 ** 64,
    });
    assert.equal(countFunctions(parse(text).files.values()), 1);
    assert.equal(parse(cobertura(oneLine)).hasFunctions, false);
  });

  it('finds the source that a file name is relative to', () => {
    const root = folderWith({ 'second/a.py': '' });
    const keyWith = (sources, options?) => Object.keys(profileOf(cobertura(oneLine, sources), options))[0];
    assert.equal(keyWith([]), 'a.py:1');
    assert.equal(keyWith(['--junk', 'D:\\src\\']), 'D:/src/a.py:1');
    assert.equal(keyWith(['/no/first', '/no/second']), 'a.py:1');
    assert.equal(keyWith([path.join(root, 'first'), path.join(root, 'second')], { root }), 'second/a.py:1');
    assert.equal(keyWith(['/ci/first', '/ci/second'], { root, map: [['/ci', root]] }), 'second/a.py:1');
  });

  it('accepts a DTD without loading it, and refuses declared entities', () => {
    const body = cobertura(oneLine);
    const prolog = '<?xml version="1.0"?><!-- <report> --><!DOCTYPE coverage SYSTEM "http://example.invalid/c.dtd">';
    assert.deepEqual(profileOf(prolog + body), { 'a.py:1': 1 });
    assertUnreadable(`<!DOCTYPE coverage [<!ENTITY a "b">]>${body}`, /declares entities/);
    assertUnreadable(`<!DOCTYPE coverage [<!ENTITY a SYSTEM "other.txt">]>${body}`, /cannot be read as XML/);
  });

  it('refuses a row without numbers, nesting past the limit and a report without lines', () => {
    assertUnreadable(cobertura(`<class filename="a">${lines([1, 'many'])}</class>`), /hits="many"> is not a number/);
    assertUnreadable(`<coverage>${'<a>'.repeat(2000)}`, /nested/);
    assertUnreadable(cobertura(''), /no per-line data/);
  });
});

describe('JaCoCo', () => {
  const method = (attributes, covered) =>
    `<method ${attributes}><counter type="METHOD" missed="0" covered="${covered}"/></method>`;
  const source = (name) =>
    `<sourcefile name="${name}"><line nr="3" mi="0" ci="7"/><line nr="4" mi="2" ci="0"/></sourcefile>`;

  it('reads nested groups, overloads, and classes that name no source file', () => {
    const methods =
      method('name="f" desc="()V" line="3"', 1) +
      method('name="f" desc="(I)V" line="3"', 1) +
      method('name="g" desc="()V"', 1) +
      method('name="idle" desc="()V" line="4"', 0);
    const text = `<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"[]><report><group><group><package name="p/q"><class name="p/q/A$B">${methods}<counter type="METHOD" covered="3"/></class>${source('A.kt')}</package></group></group></report>`;
    assert.deepEqual(profileOf(text), { 'p/q/A.kt:3': 1, 'p/q/A.kt:3:A$B.f': 2, 'p/q/A.kt:0:A$B.g': 1 });
    assert.equal(countFunctions(parse(text).files.values()), 3);
  });

  it('joins package and file, when the package is empty or repeated in the file', () => {
    const text = `<report><package name="">${source('A.java')}</package><package name="dir">${source('dir/b.ps1')}</package></report>`;
    assert.deepEqual(profileOf(text), { 'A.java:3': 1, 'dir/b.ps1:3': 1 });
  });
});

describe('Clover', () => {
  it('reads conditions in both dialects, methods by signature or name, and test code', () => {
    const java = `<file name="A.java" path="/s/A.java"><line num="1" type="method" signature="f() : void" count="2"/><line num="2" type="stmt" count="2"/><line num="2" type="cond" truecount="1" falsecount="1"/><line num="3" type="cond" truecount="0" falsecount="1"/></file>`;
    const script =
      '<file name="b.js" path="/s/b.js"><line num="1" type="cond" count="0" truecount="0" falsecount="2"/></file>';
    const php = '<file name="/s/c.php"><line num="5" type="method" name="check" count="1"/></file>';
    const text = `<coverage><project><metrics><package>${java}${script}</package></metrics></project><testproject>${php}</testproject></coverage>`;
    assert.equal(parse(text).format, 'clover');
    assert.deepEqual(profileOf(text), {
      '/s/A.java:1': 2,
      '/s/A.java:2': 2,
      '/s/A.java:3': 1,
      '/s/A.java:1:f() : void': 2,
      '/s/c.php:5': 1,
      '/s/c.php:5:check': 1,
    });
  });
});
