import { InputError, lookUp } from '../../../core/base/errors';
import { file } from './file';
import { gcov } from './gcov';
import { go } from './go';
import { java } from './java';
import { llvm } from './llvm';
import { node } from './node';
import type { Collector, Preset, PresetContext } from './preset';
import { python } from './python';

export const NO_COVERAGE = 'none';

const none: Preset = {
  description: 'no coverage: inputs and outputs alone',
  suits: () => true,
  prepare: () => ({ instrument: () => ({}), collect: async () => [] }),
};

/** The guess is the first that suits the command. */
export const PRESETS: Record<string, Preset> = { file, node, python, java, go, llvm, gcov, [NO_COVERAGE]: none };

export const guessPreset = (command: readonly string[], cwd: string): string =>
  Object.keys(PRESETS).find((name) => PRESETS[name].suits(command, cwd))!;

export async function preparePreset(name: string, context: PresetContext): Promise<Collector> {
  const preset = lookUp(PRESETS, name, 'preset');
  const known = Object.keys(preset.options ?? {});
  const unknown = Object.keys(context.options).find((option) => !known.includes(option));
  if (unknown === undefined) return preset.prepare(context);
  throw new InputError(`the preset "${name}" has no option "${unknown}". It takes ${known.join(', ') || 'none'}`);
}

/** `options` gives the meaning of each. */
export const listPresets = (): { name: string; description: string; options: Record<string, string> }[] =>
  Object.entries(PRESETS).map(([name, { description, options = {} }]) => ({ name, description, options }));
