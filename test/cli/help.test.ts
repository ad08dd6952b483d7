import assert from 'node:assert/strict';
import { carial } from '../support/cli';

const commandsIn = (help) =>
  [...(help.split('\nCommands:\n')[1]?.split('\n\n')[0] ?? '').matchAll(/^ {2}(?!help)([a-z-]+)/gm)].map(
    (match) => match[1],
  );

describe('--help', () => {
  it('gives an example for every command', () => {
    const commands = commandsIn(carial(['--help']).stdout).map((name) => [name]);
    assert.ok(commands.length > 5);
    for (const command of commands) {
      const { stdout, status } = carial([...command, '--help']);
      assert.equal(status, 0);
      assert.match(stdout, new RegExp(`Examples?:[^]*carial ${command.join(' ')}`));
      commands.push(...commandsIn(stdout).map((name) => [...command, name]));
    }
  });
});
