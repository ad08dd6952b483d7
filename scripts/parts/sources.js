import { execa } from 'execa';
import { homedir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { SetupError } from './prepare.js';

/** Downloaded tools are kept outside the checkout, so that every clone shares them. */
export const TOOL_CACHE = path.join(homedir(), '.cache', 'carial-dev');

export const onPath = (...names) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

export const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Runs an installer, with its output among our messages. */
export async function install(program, args, env) {
  console.error(`> ${[program, ...args].join(' ')}`);
  await execa(program, args, { stdio: ['ignore', 2, 2], env });
}

/** The program that a setting names. One that is set and wrong is an error, never a reason to take another. */
export function namedIn(variable) {
  const name = process.env[variable];
  if (name && !onPath(name)) throw new SetupError(`${variable} is "${name}", which is not a program.`);
  return name ? onPath(name) : undefined;
}

/** Tries each source in turn. One that has nothing to give throws, and says why. */
export async function firstThatWorks(tool, sources, remedy) {
  const failures = [];
  for (const [name, source] of Object.entries(sources)) {
    try {
      return await source();
    } catch (error) {
      failures.push(`  ${name}: ${error.shortMessage ?? error.message}`);
    }
  }
  throw new SetupError([`No ${tool} could be had.`, ...failures, remedy].join('\n'));
}
