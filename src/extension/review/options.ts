import * as vscode from 'vscode';
import { parseBudget } from '../../core/base/command-line';
import { InputError, messageOf } from '../../core/base/errors';
import { parseShard } from '../../core/base/shard';
import type { ReviewOptions } from '../../protocol/types';
import { answered, askChecked } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';

const budgetSetting = ({ folder }: OpenCorpus): string | undefined =>
  String(vscode.workspace.getConfiguration('carial', vscode.Uri.file(folder)).get('budget') ?? '').trim() || undefined;

export function usualBudget(corpus: OpenCorpus): string | undefined {
  const budget = budgetSetting(corpus);
  try {
    if (budget !== undefined) parseBudget(budget);
    return budget;
  } catch (error) {
    throw new InputError(`the setting "carial.budget" is wrong: ${messageOf(error)}`);
  }
}

/** Undefined if the box is left empty. */
const askText = async (box: vscode.InputBoxOptions, parse: (text: string) => unknown): Promise<string | undefined> =>
  (await askChecked(box, (text) => text && parse(text))) || undefined;

export const askBudget = (corpus: OpenCorpus, title = 'Budget'): Promise<string | undefined> =>
  askText(
    {
      title,
      value: budgetSetting(corpus),
      prompt: 'A share of the review cost (10%), a time (30m) or a count (100). Leave it empty for no limit.',
    },
    parseBudget,
  );

export async function askOptions(corpus: OpenCorpus): Promise<Partial<ReviewOptions>> {
  await corpus.overview();
  const strategies = (await corpus.engine.call('strategies'))
    .filter(({ lacks }) => !lacks)
    .sort((a, b) => Number(b.isDefault) - Number(a.isDefault))
    .map(({ name, description, isDefault }) => ({
      label: name,
      description: isDefault ? 'default' : undefined,
      detail: description,
    }));
  const { label } = await answered(vscode.window.showQuickPick(strategies, { title: 'Strategy (1 of 3)' }));
  const budget = await askBudget(corpus, 'Budget (2 of 3)');
  const prompt =
    'To share the budget with others, give your part: 2/3 is the second of three. Leave it empty to review alone.';
  const value = await corpus.engine.call('splitInForce');
  return { strategy: label, budget, split: await askText({ title: 'Split (3 of 3)', prompt, value }, parseShard) };
}
