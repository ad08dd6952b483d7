import path from 'node:path';
import * as vscode from 'vscode';
import { joinCommand, parseExitCodes, parsePresetOption, splitCommand } from '../../core/base/command-line';
import { InputError } from '../../core/base/errors';
import { DEFAULT_TIMEOUT } from '../../core/base/limits';
import type { EngineClient } from '../../node/engine/client';
import { checkCaptureSettings } from '../../node/engine/glance';
import type { CaptureRequest } from '../../protocol/capture';
import { answered, askChecked, separator } from '../app/dialogs';

/** A request that is being filled in. */
export type Draft = CaptureRequest & Required<Pick<CaptureRequest, 'settings'>>;
type Settings = Draft['settings'];

const TITLE = 'Capture Executions';
const FUNCTION = /^\S+#[\w$]+$/;

const programText = ({ command = [], function: target }: Settings): string => target ?? joinCommand(command);

/** Asks for some settings in an input box, which says at once what is wrong with the text. */
async function ask(draft: Draft, box: vscode.InputBoxOptions, parse: (text: string) => Settings): Promise<void> {
  const check = (text: string): unknown => checkCaptureSettings(parse(text));
  Object.assign(draft.settings, parse(await askChecked({ title: TITLE, ignoreFocusOut: true, ...box }, check)));
}

export async function askProgram(draft: Draft, engine: EngineClient): Promise<void> {
  const before = programText(draft.settings);
  const box = {
    prompt: 'The command to run on each input. Without {input}, it gets standard input. Or a function: module.js#name',
    placeHolder: 'node convert.js {input}',
    value: before,
  };
  await ask(draft, box, (text) => {
    if (text === '') throw new InputError('Type a command, such as: node convert.js {input}');
    return FUNCTION.test(text)
      ? { function: text, command: undefined }
      : { function: undefined, command: splitCommand(text) };
  });
  if (programText(draft.settings) === before) return;
  const { command } = draft.settings;
  const preset = command ? await engine.run('guessPreset', { command, cwd: draft.from }) : 'node';
  Object.assign(draft.settings, { preset, presetOptions: undefined });
}

async function askPreset(draft: Draft, engine: EngineClient): Promise<void> {
  const items = (await engine.run('presets', undefined as never)).map((preset) => ({ ...preset, label: preset.name }));
  const { name, options } = await answered(vscode.window.showQuickPick(items, { title: TITLE }));
  const kept = name === draft.settings.preset ? draft.settings.presetOptions : undefined;
  Object.assign(draft.settings, { preset: name, presetOptions: kept });
  if (Object.keys(options).length === 0) return;
  const box = {
    prompt: `Options, if any, as NAME=VALUE. This preset takes: ${Object.keys(options).join(', ')}`,
    value: joinCommand(Object.entries(kept ?? {}).map((pair) => pair.join('='))),
  };
  await ask(draft, box, (text) => ({ presetOptions: Object.fromEntries(splitCommand(text).map(parsePresetOption)) }));
}

async function askCorpus(draft: Draft): Promise<void> {
  const box = { title: TITLE, prompt: 'The folder to write the corpus in', value: draft.corpus, ignoreFocusOut: true };
  draft.corpus = path.resolve(draft.from, (await answered(vscode.window.showInputBox(box))).trim() || draft.corpus);
}

function rowsOf(draft: Draft, engine: EngineClient): (vscode.QuickPickItem & { edit: () => unknown })[] {
  const { settings } = draft;
  const { timeout = DEFAULT_TIMEOUT, normalExitCodes = [0], outputExtension } = settings;
  const row = (label: string, description: string, edit: () => unknown): ReturnType<typeof rowsOf>[number] => ({
    label,
    description,
    edit,
  });
  const yesNo = (value?: boolean): string => (value ? 'yes' : 'no');
  return [
    row('Command', programText(settings), () => askProgram(draft, engine)),
    row('Coverage preset', settings.preset ?? '', () => askPreset(draft, engine)),
    row('Corpus folder', vscode.workspace.asRelativePath(draft.corpus), () => askCorpus(draft)),
    row('Time-out', timeout, () =>
      ask(draft, { prompt: 'How long one execution may take', value: timeout }, (timeout) => ({ timeout })),
    ),
    row('Normal exit codes', normalExitCodes.join(', '), () =>
      ask(draft, { prompt: 'Exit codes that are not crashes', value: normalExitCodes.join(', ') }, (text) => ({
        normalExitCodes: parseExitCodes(text),
      })),
    ),
    row('Output extension', outputExtension ?? 'guessed from the output', () =>
      ask(draft, { prompt: 'The kind of output, such as html or png', value: outputExtension }, (text) => ({
        outputExtension: text || undefined,
      })),
    ),
    row('Output is a prediction', yesNo(settings.prediction), () => (settings.prediction = !settings.prediction)),
    row('Keep going if the first runs fail', yesNo(draft.keepGoing), () => (draft.keepGoing = !draft.keepGoing)),
  ];
}

/** Shows what is about to be run, until the user starts it. Enter alone accepts the defaults. */
export async function confirmDraft(draft: Draft, engine: EngineClient): Promise<void> {
  const start = { label: '$(play) Start', description: `in ${draft.from}`, edit: undefined };
  const settings = { ...separator('or change first'), edit: undefined };
  for (;;) {
    const items = [start, settings, ...rowsOf(draft, engine)];
    const { edit } = await answered(vscode.window.showQuickPick(items, { title: TITLE, ignoreFocusOut: true }));
    if (!edit) return;
    try {
      await edit();
    } catch (error) {
      // Leaving one question goes back to the list.
      if (!(error instanceof vscode.CancellationError)) throw error;
    }
  }
}
