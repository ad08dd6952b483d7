import { launch, stopEverything } from './editor/launch';
import type { EditorWindow } from './editor/window';

export { eventually, type EditorWindow } from './editor/window';

let open: EditorWindow | undefined;

async function closeOpen() {
  const closing = open;
  open = undefined;
  await closing?.close();
}

/**
 * Opens a folder, or an empty window, in a real VS Code that has the packaged extension installed. Build first.
 * The window before it is closed, and so is the last when the tests end.
 */
export async function openEditor(...[folder, options]: Parameters<typeof launch>) {
  await closeOpen();
  open = await launch(folder, options);
  await open.ready();
  return open;
}

afterEach(async function () {
  if (open && this.currentTest.state === 'failed')
    console.error(`The window at the failure: ${await open.screenshot(this.currentTest.title)}`);
});

after(() => closeOpen().finally(stopEverything));
