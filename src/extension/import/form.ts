import path from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import { plural, quoteSome } from '../../core/base/format';
import type { EngineClient } from '../../node/engine/client';
import type { ImportRequest, Jobs, ResultOf, TableSource } from '../../node/engine/protocol';
import { ROLES, SPREAD_PREFIXES, type Reading, type Role } from '../../protocol/import';
import { answered, askPath, separator, withProgress } from '../app/dialogs';
import { askReading, QUOTE_USES, withReading, type Question } from './reading';

export const TITLE = 'Import Executions';

/** One that `isNeeded` must be answered before the import can start. */
type Item = vscode.QuickPickItem & { edit?: () => Promise<unknown>; isNeeded?: boolean };

const askText = (prompt: string, value?: string): Promise<string> =>
  answered(vscode.window.showInputBox({ title: TITLE, prompt, value, ignoreFocusOut: true }));

export type Kind = ResultOf<Jobs['importSources']>[number];

const pathItems = ({ others }: Kind, request: object): Item[] =>
  others.map(({ key, label, kind }) => {
    const chosen = Reflect.get(request, key) as string | undefined;
    return {
      label,
      description: chosen === undefined ? 'none' : vscode.workspace.asRelativePath(chosen),
      edit: async () => Reflect.set(request, key, await askPath(label, kind)),
    };
  });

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

const remark = (label: string): Item => ({ label, edit: async () => undefined });

function readingItems(source: TableSource, engine: EngineClient, { headerRow, quotes }: Reading): Item[] {
  const item = (question: Question, label: string, description = 'not known'): Item => ({
    label,
    description,
    async edit() {
      await askReading(question, source.table, source, engine);
      // The columns that were chosen belong to the old header.
      if (question === 'header-row' && source.headerRow !== headerRow) source.columns = undefined;
    },
  });
  return [
    item(
      'header-row',
      'Header row',
      headerRow === 0 ? 'none' : headerRow === undefined ? undefined : `line ${headerRow}`,
    ),
    item('quotes', 'Quotes', quotes && QUOTE_USES[quotes].toLowerCase()),
  ];
}

const encodingItem = (file: string, reading: Reading, engine: EngineClient, label = 'Encoding'): Item => ({
  label,
  description: reading.encoding ?? 'Unicode',
  edit: () => askReading('encoding', file, reading, engine),
});

function trainingItems(source: TableSource, engine: EngineClient): Item[] {
  const { training: file } = source;
  if (file === undefined) return [];
  const reading = (source.trainingReading ??= {});
  return [
    encodingItem(file, reading, engine, 'Training encoding'),
    {
      label: 'Training header row',
      description: reading.headerRow === undefined ? 'as found' : `line ${reading.headerRow}`,
      edit: () => askReading('header-row', file, reading, engine),
    },
  ];
}

/** A table that cannot be read still has a form, since another header row or encoding may be all that it needs. */
async function tableItems(kind: Kind, source: TableSource, engine: EngineClient): Promise<Item[]> {
  const encoding = encodingItem(source.table, source, engine);
  let preview;
  try {
    preview = await withReading(source.table, source, engine, () =>
      withProgress('Reading the table', (task) => engine.run('previewTable', source, task)),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The columns that were chosen may be what is missing, and this form cannot change them.
    source.columns = undefined;
    const detail = error.message.replace(source.table, path.basename(source.table));
    return [
      { ...remark('$(error) The table cannot be read'), detail },
      ...readingItems(source, engine, source),
      encoding,
    ];
  }
  const { columns, roles, rows, headerRow, notes, isClassifier } = preview;
  const itemOf = (role: Role): Item => ({
    label: `Column: ${role}`,
    description: roles[role]?.slice(0, 8).join(', ') ?? 'none',
    edit: async () => (source.columns = { ...source.columns, [role]: await askColumns(role, columns, roles[role]) }),
  });
  const all = Object.keys(ROLES) as Role[];
  const lead = (role: Role, label: string, detail: string): Item => ({
    ...itemOf(role),
    label,
    description: undefined,
    detail,
  });
  const among = `None was found among ${quoteSome(columns, 6)}`;
  const hasOutputs = isClassifier || roles.output || roles['output-file'];
  const leads = [
    ...(hasOutputs ? [] : [{ ...lead('output', '$(error) Choose the column of outputs', among), isNeeded: true }]),
    ...(roles.input || roles['input-file']
      ? []
      : [lead('input', '$(warning) Choose the column of inputs', 'Without it, outputs are shown alone')]),
  ];
  const classes: Item = {
    label: 'Classes',
    description: source.classes?.join(', ') ?? 'as in the table',
    async edit() {
      const text = await askText("The classes in the model's order, with commas between", source.classes?.join(', '));
      source.classes = text.trim() ? text.split(',').map((name) => name.trim()) : undefined;
    },
  };
  return [
    ...leads,
    separator('columns in use'),
    ...all.filter((role) => roles[role]).map(itemOf),
    separator(plural(rows, 'row')),
    ...(headerRow === undefined ? [] : readingItems(source, engine, preview)),
    encoding,
    ...notes.map((note) => remark(`$(info) ${note}`)),
    separator('for a classifier'),
    classes,
    ...pathItems(kind, source),
    ...trainingItems(source, engine),
    separator('other columns'),
    ...all.filter((role) => !roles[role]).map(itemOf),
  ];
}

async function itemsOf(kind: Kind, request: ImportRequest, engine: EngineClient): Promise<Item[]> {
  if ('table' in request) return tableItems(kind, request, engine);
  const [file] = [Reflect.get(request, kind.main.key) as string | string[]].flat();
  return [...pathItems(kind, request), ...(kind.isEncoded ? [encodingItem(file, request as Reading, engine)] : [])];
}

/** Shows how the files will be read, until the user starts the import. Enter alone accepts what was found. */
export async function confirmRequest(kind: Kind, request: ImportRequest, engine: EngineClient): Promise<void> {
  for (;;) {
    const out: Item = {
      label: 'Corpus folder',
      description: vscode.workspace.asRelativePath(request.out),
      edit: async () =>
        (request.out = (await askText('The folder to write the corpus in', request.out)).trim() || request.out),
    };
    const rest = await itemsOf(kind, request, engine);
    const needed = rest.filter(({ isNeeded }) => isNeeded);
    const items = [...needed, { label: '$(play) Import' }, out, ...rest.filter(({ isNeeded }) => !isNeeded)];
    const { edit } = await answered(vscode.window.showQuickPick<Item>(items, { title: TITLE, ignoreFocusOut: true }));
    if (!edit) return;
    await edit().catch((error: unknown) => {
      // Leaving one question goes back to the list.
      if (!(error instanceof vscode.CancellationError)) throw error;
    });
  }
}
