import * as vscode from 'vscode';
import type { EngineClient } from '../../node/engine/client';
import type { ImportRequest } from '../../node/import';
import type { TableSource } from '../../node/import/from-table';
import { ROLES, SPREAD_PREFIXES, type Role } from '../../node/import/roles';
import { answered, askPath, separator } from '../dialogs';
import { withProgress } from '../progress';

export const TITLE = 'Import Executions';

type Item = vscode.QuickPickItem & { edit?: () => Promise<unknown> };

const askText = (prompt: string, value?: string): Promise<string> =>
  answered(vscode.window.showInputBox({ title: TITLE, prompt, value, ignoreFocusOut: true }));

function pathItem<K extends string>(
  holder: Partial<Record<K, string>>,
  key: K,
  label: string,
  kind: 'file' | 'folder',
): Item {
  const chosen = holder[key];
  return {
    label,
    description: chosen === undefined ? 'none' : vscode.workspace.asRelativePath(chosen),
    edit: async () => (holder[key] = await askPath(label, kind)),
  };
}

/** An empty answer says that there is no such column. */
async function askColumns(role: Role, columns: readonly string[], current: string[] = []): Promise<string> {
  const options = { title: `Choose the column for: ${role}`, ignoreFocusOut: true };
  const items = columns.map((name) => ({ label: name, name, picked: current.includes(name) }));
  if (!SPREAD_PREFIXES[role]) {
    return (await answered(vscode.window.showQuickPick([...items, { label: '(none)', name: '' }], options))).name;
  }
  const picked = await answered(vscode.window.showQuickPick(items, { ...options, canPickMany: true }));
  return picked.map(({ name }) => name).join(',');
}

async function tableItems(source: TableSource, engine: EngineClient): Promise<Item[]> {
  const { columns, roles } = await withProgress('Reading the table', (task) =>
    engine.run('previewTable', source, task),
  );
  const itemOf = (role: Role): Item => ({
    label: `Column: ${role}`,
    description: roles[role]?.slice(0, 8).join(', ') ?? 'none',
    edit: async () => (source.columns = { ...source.columns, [role]: await askColumns(role, columns, roles[role]) }),
  });
  const all = Object.keys(ROLES) as Role[];
  const classes: Item = {
    label: 'Classes',
    description: source.classes?.join(', ') ?? 'as in the table',
    async edit() {
      const text = await askText("The classes in the model's order, with commas between", source.classes?.join(', '));
      source.classes = text.trim() ? text.split(',').map((name) => name.trim()) : undefined;
    },
  };
  return [
    separator('columns in use'),
    ...all.filter((role) => roles[role]).map(itemOf),
    separator('for a classifier'),
    classes,
    pathItem(source, 'probabilities', 'Probabilities (.npy)', 'file'),
    pathItem(source, 'embeddings', 'Embeddings (.npy)', 'file'),
    pathItem(source, 'training', 'Training table', 'file'),
    pathItem(source, 'trainingEmbeddings', 'Training embeddings (.npy)', 'file'),
    separator('other columns'),
    ...all.filter((role) => !roles[role]).map(itemOf),
  ];
}

async function itemsOf(request: ImportRequest, engine: EngineClient): Promise<Item[]> {
  if ('table' in request) return tableItems(request, engine);
  const coverage = pathItem(request, 'coverage', 'Folder of coverage files', 'folder');
  return 'junit' in request
    ? [pathItem(request, 'coverage', 'Coverage file that names its tests', 'file'), coverage]
    : [
        pathItem(request, 'inputs', 'Folder of inputs', 'folder'),
        pathItem(request, 'outputs', 'Folder of outputs', 'folder'),
        coverage,
      ];
}

/** Shows how the files will be read, until the user starts the import. Enter alone accepts what was found. */
export async function confirmRequest(request: ImportRequest, engine: EngineClient): Promise<void> {
  for (;;) {
    const out: Item = {
      label: 'Corpus folder',
      description: vscode.workspace.asRelativePath(request.out),
      edit: async () =>
        (request.out = (await askText('The folder to write the corpus in', request.out)).trim() || request.out),
    };
    const items = [{ label: '$(play) Import' }, out, ...(await itemsOf(request, engine))];
    const { edit } = await answered(vscode.window.showQuickPick<Item>(items, { title: TITLE, ignoreFocusOut: true }));
    if (!edit) return;
    await edit().catch((error: unknown) => {
      // Leaving one question goes back to the list.
      if (!(error instanceof vscode.CancellationError)) throw error;
    });
  }
}
