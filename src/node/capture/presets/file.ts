import { existsSync, statSync } from 'node:fs';
import { InputError } from '../../../core/base/errors';
import { listFiles } from '../../files/files';
import { coverageFileIn, mentions } from '../../run/command';
import { loaderFor, type Preset } from './preset';

export const file: Preset = {
  description: 'any tool: the command writes a report that CARIAL reads to {coverage}',
  suits: (command) => mentions(command, 'coverage'),

  prepare(context) {
    if (!mentions(context.command, 'coverage'))
      throw new InputError('the preset "file" needs {coverage} in the command');
    const loader = loaderFor(context);
    return {
      instrument: () => ({}),
      async collect(scratch) {
        const written = coverageFileIn(scratch);
        if (!existsSync(written)) throw new InputError('the command wrote nothing to {coverage}');
        const reports = statSync(written).isDirectory() ? listFiles(written) : [written];
        return Promise.all(reports.map((report) => loader.read(report)));
      },
    };
  },
};
