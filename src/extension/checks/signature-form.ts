import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { joinCommand, splitCommand } from '../../core/base/command-line';
import { messageOf } from '../../core/base/errors';
import { summarisePreview } from '../../protocol/checks';
import type { Signature } from '../../protocol/types';
import { answered, unlinked } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';

const TYPING_PAUSE_MS = 300;

export const SELECTORS = {
  regex: { label: 'Regular expression', example: 'href="/   or, with flags,   /nan/i' },
  xpath: { label: 'XPath', example: '//img[not(@alt)]' },
  jsonpath: { label: 'JSONPath', example: '$.items[?@.price < 0]' },
  command: { label: 'Command', example: 'node is-broken.js {input}   (exits with 0 for a match, 1 for none)' },
};

export type SelectorKind = keyof typeof SELECTORS;

export const selectorKindOf = (signature: Signature): SelectorKind =>
  (Object.keys(SELECTORS) as SelectorKind[]).find((kind) => signature[kind] !== undefined)!;

const WITH_FLAGS = /^\/(.+)\/([imsu]+)$/s;

function selectorOf(kind: SelectorKind, typed: string): Partial<Signature> {
  if (kind === 'command') return { command: splitCommand(typed) };
  const [, regex, flags] = (kind === 'regex' && WITH_FLAGS.exec(typed)) || [];
  return flags ? { regex, flags } : { [kind]: typed };
}

const typedForm = ({ regex, flags, xpath, jsonpath, command }: Partial<Signature>): string | undefined =>
  command ? joinCommand(command) : flags ? `/${regex}/${flags}` : (regex ?? xpath ?? jsonpath);

export async function askSide(title: string): Promise<Pick<Signature, 'on' | 'invert'>> {
  const items = [undefined, true].flatMap((invert) =>
    (['output', 'input'] as const).map((on) => ({
      label: `The ${on} ${invert ? 'does not match' : 'matches'}`,
      on,
      invert,
    })),
  );
  const { on, invert } = await answered(
    vscode.window.showQuickPick(items, { title, placeHolder: 'The symptom shows where…' }),
  );
  return { on, invert };
}

/** Asks for a pattern, a path or a command. All but a command are tried on the corpus as they are typed. */
export async function askSelector(
  corpus: OpenCorpus,
  symptom: string,
  kind: SelectorKind,
  start: Partial<Signature> & Pick<Signature, 'on'>,
): Promise<Signature> {
  const signatureOf = (typed: string): Signature => ({
    on: start.on,
    invert: start.invert,
    ...selectorOf(kind, typed),
  });
  let keystrokes = 0;
  async function validateInput(typed: string): Promise<vscode.InputBoxValidationMessage | string | undefined> {
    const keystroke = ++keystrokes;
    if (!typed.trim()) return `Type the ${SELECTORS[kind].label}`;
    try {
      const signature = signatureOf(typed);
      await delay(TYPING_PAUSE_MS);
      if (signature.command || keystroke !== keystrokes) return undefined;
      const preview = await corpus.engine.call('previewSignature', { symptom, signature });
      return { message: summarisePreview(preview), severity: vscode.InputBoxValidationSeverity.Info };
    } catch (error) {
      return unlinked(messageOf(error));
    }
  }
  const { label, example } = SELECTORS[kind];
  const options = { title: `Signature of "${symptom}": ${label}`, placeHolder: example, value: typedForm(start) };
  return signatureOf(await answered(vscode.window.showInputBox({ ...options, validateInput, ignoreFocusOut: true })));
}
