import { execa } from 'execa';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { _electron, type Browser, type Page } from 'playwright-core';
import { serve } from '../../../scripts/parts/code-server.js';
import { findEditor } from '../../../scripts/parts/find-editor.js';
import { Profile } from '../../../scripts/parts/profile.js';
import { hasDisplay } from '../../../scripts/parts/sources.js';
import { launchChromium, OFFLINE } from '../chromium';
import { folderWith, ROOT } from '../files';
import { EditorWindow, PATIENCE_MS, REFRESH_KEY } from './window';

const VIEWPORT = { width: 1400, height: 900 };

interface Launched {
  page: Page;
  /** Addresses off this machine that the window asked for. None of them is fetched. */
  blocked: string[];
  close(): Promise<void>;
}

const SETTINGS = {
  'carial.reviewer': 'tester',
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.commandPalette.history': 0,
  'workbench.hover.delay': 600_000,
  'workbench.reduceMotion': 'on',
};

/** Puts away whatever a test brought up, and ends in the Explorer, as a new window starts. */
export const TIDY_KEY = 'Control+Alt+Shift+F9';
const TIDY_COMMANDS = [
  'workbench.action.closeQuickOpen',
  'workbench.action.closeAllGroups',
  'workbench.action.closePanel',
  'testing.clearTestResults',
  'notifications.clearAll',
  'workbench.files.action.focusFilesExplorer',
];
const KEYBINDINGS = [
  { key: TIDY_KEY, command: 'runCommands', args: { commands: TIDY_COMMANDS } },
  { key: REFRESH_KEY, command: 'carial.refresh' },
].map(({ key, ...binding }) => ({ key: key.replace('Control', 'Ctrl'), ...binding }));

let vsix: Promise<string> | undefined;
let profile: Promise<Profile> | undefined;
let browser: Promise<Browser> | undefined;
/** Whether workspace trust is on is an option of the server, so there is one for each answer. */
const servers = new Map<boolean, ReturnType<typeof serve>>();

/** Packages the extension in a folder, and gives the path of a file of this run's own. */
export async function packageOf(folder: string) {
  const packagePath = path.join(folderWith(), 'extension.vsix');
  // The search for secrets is most of the time, and this package goes nowhere.
  const options = ['--no-rewrite-relative-links', '--allow-package-all-secrets', '--allow-package-env-file'];
  await execa('vsce', ['package', '--out', packagePath, ...options], {
    cwd: folder,
    preferLocal: true,
    stdin: 'ignore',
  });
  return packagePath;
}

/** What was last built. */
export const packaged = () => (vsix ??= packageOf(ROOT));

export const installedProfile = () =>
  (profile ??= (async () => {
    const made = new Profile(await findEditor({ display: hasDisplay() }));
    await made.install(await packaged());
    return made;
  })());

const trustArgs = (trusted: boolean) => (trusted ? ['--disable-workspace-trust'] : []);

function remoteRequests(page: Page) {
  const asked: string[] = [];
  page.context().on('request', (request) => {
    const { protocol, hostname } = new URL(request.url());
    // A page's own files have addresses under vscode-resource, which the editor's service worker answers.
    const isLocal = hostname === '127.0.0.1' || hostname.endsWith('.vscode-resource.vscode-cdn.net');
    if (/^https?:$/.test(protocol) && !isLocal) asked.push(request.url());
  });
  return asked;
}

async function launchDesktop(profile: Profile, folder: string | undefined, trusted: boolean): Promise<Launched> {
  const quiet = ['--skip-welcome', '--skip-release-notes', '--disable-updates', '--use-inmemory-secretstorage'];
  const app = await _electron.launch({
    executablePath: profile.editor.desktop,
    args: [...profile.args, ...quiet, ...OFFLINE, ...trustArgs(trusted), '--new-window', ...(folder ? [folder] : [])],
    env: profile.env,
  });
  const page = await app.firstWindow();
  await page.setViewportSize(VIEWPORT);
  return { page, blocked: remoteRequests(page), close: () => app.close() };
}

async function launchServed(profile: Profile, folder: string | undefined, trusted: boolean): Promise<Launched> {
  const socket = `--session-socket=${profile.folder}/${servers.size}.sock`;
  if (!servers.has(trusted)) servers.set(trusted, serve(profile, [socket, ...trustArgs(trusted)]));
  const [{ url, password }, chromium] = await Promise.all([servers.get(trusted)!, (browser ??= launchChromium())]);
  const context = await chromium.newContext({ viewport: VIEWPORT, permissions: ['clipboard-read', 'clipboard-write'] });
  const login = await context.request.post(`${url}/login`, { form: { password }, maxRedirects: 0, timeout: 0 });
  assert.equal(login.status(), 302, 'code-server refused its own password');
  const page = await context.newPage();
  const blocked = remoteRequests(page);
  await page.goto(`${url}/?${folder ? `folder=${encodeURIComponent(folder)}` : 'ew=true'}`, { timeout: 0 });
  async function close() {
    // Leaving the page ends its extension host. A dropped connection would keep it waiting for hours.
    await page.goto('about:blank');
    await context.close();
  }
  return { page, blocked, close };
}

/** A new window, with nothing that an earlier one stored. */
export async function launch(folder?: string, { trusted = true, settings = {} } = {}) {
  const profile = await installedProfile();
  profile.configure({ ...SETTINGS, ...settings });
  fs.writeFileSync(path.join(profile.user, 'keybindings.json'), JSON.stringify(KEYBINDINGS));
  for (const stored of ['globalStorage', 'workspaceStorage'])
    fs.rmSync(path.join(profile.user, stored), { recursive: true, force: true, maxRetries: 5 });
  const { page, blocked, close } = await (profile.editor.desktop ? launchDesktop : launchServed)(
    profile,
    folder,
    trusted,
  );
  page.setDefaultTimeout(PATIENCE_MS);
  return new EditorWindow(page, blocked, close, folder);
}

export async function stopEverything() {
  const stopServer = async (serving: ReturnType<typeof serve>) => {
    const { server } = await serving;
    server.kill();
    await server;
  };
  await Promise.allSettled([browser?.then((chromium) => chromium.close()), ...[...servers.values()].map(stopServer)]);
  browser = undefined;
  servers.clear();
}
