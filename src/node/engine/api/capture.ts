import { capture } from '../../capture/capture';
import { guessPreset, PRESETS } from '../../capture/presets';

export const captureJobs = {
  capture,

  guessPreset: ({ command, cwd }: { command: string[]; cwd: string }): string => guessPreset(command, cwd),

  presets: (): { name: string; description: string; options: string[] }[] =>
    Object.entries(PRESETS).map(([name, { description, options }]) => ({
      name,
      description,
      options: Object.keys(options ?? {}),
    })),
};
