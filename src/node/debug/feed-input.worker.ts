// `FILE COMMAND...` runs the command with the file on its standard input, which a launch configuration cannot do.
import { spawnSync } from 'node:child_process';
import { openSync } from 'node:fs';

const [file, program, ...words] = process.argv.slice(2);
const { status, error } = spawnSync(program, words, { stdio: [openSync(file, 'r'), 'inherit', 'inherit'] });
if (error) console.error(error.message);
process.exitCode = status ?? 1;
