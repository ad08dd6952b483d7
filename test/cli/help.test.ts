import assert from 'node:assert/strict';
import { STRATEGIES } from '../../src/core/strategies';
import { carial } from '../support/cli';

/** The names that are listed under each heading. */
const sectionsOf = (help: string): [heading: string, names: string[]][] =>
  help.split('\n\n').map((part) => [part.split('\n')[0], part.match(/(?<=^ {2})(?!help )[a-z][a-z-]*/gm) ?? []]);

const commandsIn = (help: string): string[] =>
  sectionsOf(help).flatMap(([heading, names]) =>
    /^(Arguments|Example|Presets)|trategies \(/.test(heading) ? [] : names,
  );

describe('--help', () => {
  it('gives an example for every command', () => {
    const commands = commandsIn(carial(['--help']).stdout).map((name) => [name]);
    assert.ok(commands.length > 20);
    for (const command of commands) {
      const { stdout, status } = carial([...command, '--help']);
      assert.equal(status, 0);
      assert.match(stdout, new RegExp(`Examples?:[^]*carial ${command.join(' ')}`));
      commands.push(...commandsIn(stdout).map((name) => [...command, name]));
    }
  });

  it('groups the commands by task, with the main ones first, in 80 columns', () => {
    const { stdout } = carial(['--help']);
    const groups = sectionsOf(stdout).flatMap(([, names]) => (names.length > 0 ? [names] : []));
    assert.deepEqual(groups[0], ['capture', 'import', 'review', 'debug', 'report']);
    for (const names of groups) assert.ok(names.length <= 5, names.join());
    for (const line of stdout.split('\n')) assert.ok(line.length <= 80, line);
  });

  it("keeps a review's research strategies apart, and leaves none out", () => {
    const sections = sectionsOf(carial(['review', '--help']).stdout);
    const under = (start: string): string[] => sections.find(([heading]) => heading.startsWith(start))![1];
    assert.deepEqual(under('Strategies').toSorted(), ['adaptive', 'estimate', 'learn', 'surprise']);
    assert.deepEqual([...under('Strategies'), ...under('Research strategies')].sort(), Object.keys(STRATEGIES).sort());
  });
});
