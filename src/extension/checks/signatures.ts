import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import { formatCount, plural } from '../../core/base/format';
import { describeSignature, previewSections, summarisePreview } from '../../protocol/checks';
import type { Signature, SignaturePreview, SymptomSignature } from '../../protocol/types';
import type { App } from '../app/app';
import { answered, separator, tell, withProgress } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { pickCorpus, type Target } from '../app/pick';
import { askSymptom } from '../review/ask';
import { askSelector, askSide, selectorKindOf, SELECTORS, type SelectorKind } from './signature-form';

const LISTED_IN_A_SECTION = 200;

type Item<T> = vscode.QuickPickItem & Partial<T>;

/** Previews or applies a signature. */
function match(
  app: App,
  corpus: OpenCorpus,
  method: 'previewSignature' | 'applySignature',
  params: SymptomSignature,
): Promise<SignaturePreview> {
  if (params.signature.command) app.requireTrust('This signature');
  return withProgress(`Signature of "${params.symptom}"`, (task) => corpus.engine.call(method, params, task));
}

async function chooseSignature(corpus: OpenCorpus, symptom: string): Promise<Signature> {
  const title = `Signature of "${symptom}"`;
  const saved = (await corpus.engine.call('signatures')).find(
    (one) => one.symptom.toLowerCase() === symptom.toLowerCase(),
  );
  const suggestions = await withProgress('Looking for a pattern', (task) =>
    corpus.engine.call('suggestSignatures', { symptom }, task),
  );
  const items: Item<{ signature: Signature; selector: SelectorKind }>[] = [
    ...(saved ? [separator('Saved'), { label: describeSignature(saved.signature), signature: saved.signature }] : []),
    separator('Suggested'),
    ...suggestions.map(({ signature, preview }) => ({
      label: preview.description,
      detail: summarisePreview(preview),
      signature,
    })),
    separator('Your own'),
    ...Object.entries(SELECTORS).map(([kind, { label }]) => ({ label: `${label}…`, selector: kind as SelectorKind })),
  ];
  const { signature, selector } = await answered(vscode.window.showQuickPick(items, { title }));
  return signature ?? askSelector(corpus, symptom, selector!, await askSide(title));
}

/** Lists disagreements and matches. Choosing one opens it, and the list comes back. */
async function showPreview(
  app: App,
  corpus: OpenCorpus,
  { on }: Signature,
  preview: SignaturePreview,
): Promise<'apply' | 'edit'> {
  const items: Item<{ action: 'apply' | 'edit'; id: string }>[] = [
    { label: '$(check-all) Apply to the whole corpus', detail: summarisePreview(preview), action: 'apply' },
    { label: '$(edit) Change it', description: preview.description, action: 'edit' },
    ...previewSections(preview).flatMap(({ title, sightings }) => [
      separator(`${title} (${formatCount(sightings.length)})`),
      ...sightings.slice(0, LISTED_IN_A_SECTION).map(({ id, detail }) => ({ label: id, description: detail, id })),
    ]),
  ];
  const options = { title: `Preview: ${preview.symptom}`, matchOnDescription: true, ignoreFocusOut: true };
  for (;;) {
    const { action, id } = await answered(vscode.window.showQuickPick(items, options));
    if (action) return action;
    await app.attempt(() => app.documents.show({ corpus, id: id!, side: on }, { preview: true, preserveFocus: true }));
  }
}

export function signaturesFeature(app: App): void {
  app.command('carial.defineSignature', async (target?: Target) => {
    const { corpus, symptom: known } = await askSymptom(app, target, 'Give a symptom a signature');
    const symptom = known.name;
    let signature = await chooseSignature(corpus, symptom);
    const preview = (): Promise<SignaturePreview> => match(app, corpus, 'previewSignature', { symptom, signature });
    while ((await showPreview(app, corpus, signature, await preview())) === 'edit') {
      signature = await askSelector(corpus, symptom, selectorKindOf(signature), signature);
    }
    const { matched } = await match(app, corpus, 'applySignature', { symptom, signature });
    corpus.changed();
    tell(`"${symptom}" matches ${plural(matched, 'execution')}. Those that nobody has read count as machine-checked.`);
  });

  app.command('carial.refreshSignatures', async (target?: Target) => {
    const corpus = await pickCorpus(app, target);
    await corpus.overview();
    const saved = await corpus.engine.call('signatures');
    if (saved.length === 0) throw new InputError(`${corpus.name} has no signature yet. Run "CARIAL: Define Signature"`);
    const counts = [];
    for (const params of saved) {
      counts.push(
        `"${params.symptom}" matches ${formatCount((await match(app, corpus, 'applySignature', params)).matched)}`,
      );
      corpus.changed();
    }
    tell(`${counts.join(', ')}.`);
  });
}
