import { execa } from 'execa';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const QUIET = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'remote.autoForwardPorts': false,
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'update.mode': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** Settings and extensions in a temporary folder, which goes when this process ends. The user's own are never read. */
export class Profile {
  /** @param {import('./find-editor.js').Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'carial-')));
    this.user = path.join(this.folder, 'data', 'User');
    this.args = [`--user-data-dir=${this.folder}/data`, `--extensions-dir=${this.folder}/extensions`];
    // Set in VS Code's own terminal, these would hand the command to the running editor, or start Electron as Node.
    this.env = { ...process.env, VSCODE_IPC_HOOK_CLI: undefined, ELECTRON_RUN_AS_NODE: undefined };
    if (editor.desktop) {
      // Electron refuses its sandbox to root, and a downloaded copy has no helper for it.
      if (process.platform === 'linux') this.args.push('--no-sandbox');
    } else {
      const scratch = { XDG_CONFIG_HOME: this.folder, XDG_DATA_HOME: this.folder };
      Object.assign(this.env, scratch, { EXTENSIONS_GALLERY: '{}' });
    }
    process.once('exit', () => rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 }));
  }

  configure(settings) {
    mkdirSync(this.user, { recursive: true });
    writeFileSync(path.join(this.user, 'settings.json'), JSON.stringify({ ...QUIET, ...settings }, null, 2));
  }

  /** Runs the editor's command line on this profile. */
  run(args, { env, ...options } = {}) {
    const [program, ...first] = this.editor.cli;
    return execa(program, [...first, ...this.args, ...args], {
      env: { ...this.env, ...env },
      extendEnv: false,
      stdin: 'ignore',
      ...options,
    });
  }

  async install(vsix) {
    await this.run(['--install-extension', vsix]);
  }
}
