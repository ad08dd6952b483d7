import path from 'node:path';
import { openEditor } from '../support/editor';
import { reviewReloadAndExport } from '../support/editor/journey';
import { copyOf, SHARED } from '../support/files';

describe('marked in the editor', function () {
  this.timeout(600_000);

  it('is reviewed by keyboard, ranked, reloaded, carried on and exported', async () => {
    const editor = await openEditor(copyOf(path.join(SHARED, 'corpora', 'marked')));
    await reviewReloadAndExport(editor, editor.folder);
  });
});
