import { installedProfile, launch, stopEverything } from './editor/launch';
import { EditorWindow, PATIENCE_MS } from './editor/window';

export { eventually, type EditorWindow } from './editor/window';

const SETTINGS = {
  'carial.reviewer': 'tester',
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.hover.delay': 600_000,
  'workbench.reduceMotion': 'on',
};

let open: EditorWindow | undefined;

/**
 * Opens a folder, or an empty window, in a real VS Code that has the packaged extension installed. Build first.
 * The window before it is closed, and so is the last when the tests end.
 */
export async function openEditor(folder?: string, { trusted = true, settings = {} } = {}) {
  await open?.close();
  const profile = await installedProfile();
  profile.configure({ ...SETTINGS, ...settings });
  const { page, blocked, close } = await launch(folder, trusted);
  page.setDefaultTimeout(PATIENCE_MS);
  const editor = new EditorWindow(page, blocked, async () => {
    if (open !== editor) return;
    open = undefined;
    await close();
  });
  open = editor;
  await editor.ready();
  return editor;
}

afterEach(async function () {
  if (open && this.currentTest.state === 'failed')
    console.error(`The window at the failure: ${await open.screenshot(this.currentTest.title)}`);
});

after(async () => {
  try {
    await open?.close();
  } finally {
    await stopEverything();
  }
});
