import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { existsSync, mkdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { SetupError } from './prepare.js';
import { firstThatWorks, install, namedIn, onPath, TOOL_CACHE } from './sources.js';

/**
 * @typedef {object} Editor
 * @property {string[]} cli The program, and its first arguments, that installs extensions and opens or serves a window.
 * @property {string} [desktop] The Electron program, where it is VS Code and not code-server.
 */

const MAC_CLI = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';
/** From the folder of `code`, on Linux, Windows and macOS. A remote session's `code` has none of these. */
const ELECTRON_PROGRAMS = ['../code', '../Code.exe', '../../../MacOS/Code', '../../../MacOS/Electron'];

function desktopOf(cli) {
  const desktop = ELECTRON_PROGRAMS.map((program) => path.resolve(realpathSync(cli), '..', program)).find((program) =>
    statSync(program, { throwIfNoEntry: false })?.isFile(),
  );
  return desktop && { cli: [cli], desktop };
}

/** conda-forge's wrapper splits arguments at spaces and takes whichever Node is on PATH, so it is passed by. */
function condaServerIn(prefix) {
  const cli = [path.join(prefix, 'bin/node'), path.join(prefix, 'share/code-server/out/node/entry.js')];
  return cli.every((file) => existsSync(file)) ? { cli } : undefined;
}

const serverOf = (program) => condaServerIn(path.resolve(realpathSync(program), '../..')) ?? { cli: [program] };

function installedDesktop() {
  const cli = onPath('code', MAC_CLI);
  const editor = cli && desktopOf(cli);
  if (!editor) throw new Error(cli ? `${cli} does not start a desktop VS Code` : '"code" is not on PATH');
  return editor;
}

function installedServer() {
  const program = onPath('code-server');
  if (!program) throw new Error('"code-server" is not on PATH');
  return serverOf(program);
}

async function condaServer() {
  const prefix = path.join(TOOL_CACHE, 'code-server');
  if (condaServerIn(prefix)) return condaServerIn(prefix);
  if (!onPath('micromamba')) throw new Error('"micromamba" is not on PATH');
  // micromamba refuses the remains of an installation that was cut short.
  rmSync(prefix, { recursive: true, force: true });
  await install('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '-c', 'conda-forge', 'code-server']);
  if (!condaServerIn(prefix)) throw new Error(`${prefix} holds no code-server`);
  return condaServerIn(prefix);
}

async function downloadedDesktop() {
  const cachePath = path.join(TOOL_CACHE, 'vscode');
  mkdirSync(cachePath, { recursive: true });
  const desktop = await downloadAndUnzipVSCode({ cachePath });
  return { cli: [resolveCliPathFromVSCodeExecutablePath(desktop)], desktop };
}

/**
 * @param {{ display: boolean }} options Whether a desktop window can be opened.
 * @returns {Promise<Editor>}
 */
export async function findEditor({ display }) {
  const named = namedIn('CARIAL_VSCODE');
  if (named) {
    const editor = path.basename(named).startsWith('code-server') ? serverOf(named) : desktopOf(named);
    if (!editor) throw new SetupError(`CARIAL_VSCODE is "${named}", which is neither "code" nor "code-server".`);
    return editor;
  }
  const needingDisplay = (source) => () => {
    if (!display) throw new Error('there is no display (for tests, xvfb-run will do)');
    return source();
  };
  return firstThatWorks(
    'VS Code',
    {
      'installed VS Code': needingDisplay(installedDesktop),
      'installed code-server': installedServer,
      "conda-forge's code-server": condaServer,
      'download of VS Code': needingDisplay(downloadedDesktop),
    },
    'Install VS Code, code-server or micromamba, or set CARIAL_VSCODE to the path of "code" or "code-server".',
  );
}
