import path from 'node:path';
import * as vscode from 'vscode';
import { EngineRefusal, type EngineClient } from '../../node/engine/client';
import type { Quotes, Reading } from '../../protocol/import';
import { answered, askChecked, warn } from '../app/dialogs';

/** What a table's file cannot say of itself, by the name of the command line's option. */
export type Question = 'encoding' | 'header-row' | 'quotes';

const ENCODINGS = {
  'windows-1252': "Excel's CSV in Western Europe and the Americas",
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  shift_jis: 'Japanese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
  macintosh: 'Older programs on macOS',
  'utf-16le': 'Unicode text that lacks its byte-order mark',
  'utf-8': 'The default',
};

export const QUOTE_USES: Record<Quotes, string> = { enclose: 'Enclose cells', literal: 'Part of the text' };

async function askEncoding(options: vscode.QuickPickOptions): Promise<string> {
  const another = { label: 'Another…', alwaysShow: true };
  const items = Object.entries(ENCODINGS).map(([label, description]) => ({ label, description }));
  const chosen = await answered(vscode.window.showQuickPick<vscode.QuickPickItem>([...items, another], options));
  if (chosen !== another) return chosen.label;
  const box = { title: options.title, prompt: 'The name of the encoding, such as iso-8859-2', ignoreFocusOut: true };
  return askChecked(box, (name) => new TextDecoder(name));
}

/** Puts the user's answer in `reading`. */
export async function askReading(
  question: Question,
  file: string,
  reading: Reading,
  engine: EngineClient,
  why?: string,
): Promise<void> {
  const name = path.basename(file);
  const optionsFor = (title: string): vscode.QuickPickOptions => ({
    title,
    placeHolder: why,
    ignoreFocusOut: true,
    matchOnDescription: true,
  });
  if (question === 'encoding') {
    reading.encoding = await askEncoding(optionsFor(`Which encoding does ${name} have?`));
  } else if (question === 'quotes') {
    const items = Object.entries(QUOTE_USES).map(([use, label]) => ({ label, use: use as Quotes }));
    reading.quotes = (
      await answered(vscode.window.showQuickPick(items, optionsFor(`What are the quotes in ${name} for?`)))
    ).use;
  } else {
    const lines = await engine.run('firstLines', { file, encoding: reading.encoding });
    const items = [
      ...lines.map(({ line, text }) => ({ label: `Line ${line}`, description: text.replaceAll('\t', ' ⇥ '), line })),
      { label: 'None', description: 'Every row is data', line: 0 },
    ];
    reading.headerRow = (
      await answered(vscode.window.showQuickPick(items, optionsFor(`Which row of ${name} names the columns?`)))
    ).line;
  }
}

function questionIn(error: unknown, file: string): { question: Question; why: string } | undefined {
  if (!(error instanceof EngineRefusal) || !error.message.startsWith(`${file}:`)) return undefined;
  const question = /^(?:training-)?(encoding|header-row|quotes)$/.exec(error.option ?? '')?.[1];
  const cause = error.message.slice(file.length).split('. ')[0];
  return question ? { question: question as Question, why: path.basename(file) + cause } : undefined;
}

/** Does work that reads a table, and asks whatever the file leaves open. */
export async function withReading<T>(
  file: string,
  reading: Reading,
  engine: EngineClient,
  work: () => Promise<T>,
): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      const open = questionIn(error, file);
      if (!open) throw error;
      await askReading(open.question, file, reading, engine, open.why);
    }
  }
}

/** As one notification, since the editor shows only three at a time and hides the rest. */
export function showNotes(notes: readonly string[]): void {
  if (notes.length > 0) warn(notes.map((note) => `${note}.`).join(' '));
}
