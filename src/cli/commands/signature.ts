import { Option, type Command } from 'commander';
import { InputError } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import type { LocalEngine } from '../../node/engine';
import { previewSections, summarisePreview } from '../../protocol/checks';
import type { Signature, SignaturePreview, SymptomSignature } from '../../protocol/types';
import { corpusCommand, examples, openEngine, wholeNumber, type CorpusOptions } from '../common/options';
import { interruptible, print, printJson, say, terminalTask } from '../common/output';
import { announce, newSymptoms } from '../common/symptom-names';

type Options = CorpusOptions &
  Partial<Omit<Signature, 'command'>> & {
    apply?: boolean;
    suggest?: boolean;
    new?: boolean;
    remove?: boolean;
    json?: boolean;
    show: number;
  };

function printPreview(preview: SignaturePreview, show: number): void {
  print(`${preview.symptom}: ${preview.description}\n${summarisePreview(preview)}`);
  for (const { title, sightings } of show > 0 ? previewSections(preview) : []) {
    print(`${title}:`);
    for (const { id, detail } of sightings.slice(0, show)) print(`  ${id}  ${detail}`.trimEnd());
    if (sightings.length > show) print(`  and ${formatCount(sightings.length - show)} more`);
  }
}

async function chosen(
  engine: LocalEngine<'signatures' | 'edits'>,
  symptom: string | undefined,
  command: string[],
  { on, regex, flags, xpath, jsonpath, invert, suggest, apply }: Options,
): Promise<(SymptomSignature & { preview?: SignaturePreview })[]> {
  const isGiven = command.length > 0 || [on, regex, flags, xpath, jsonpath, invert].some((v) => v !== undefined);
  if (symptom === undefined) {
    if (isGiven || suggest) throw new InputError('name the symptom after the corpus');
    return engine.signatures();
  }
  if (isGiven) {
    if (suggest) throw new InputError('give a signature or --suggest, not both');
    const given = { on, regex, flags, xpath, jsonpath, invert, command: command.length > 0 ? command : undefined };
    return [{ symptom, signature: engine.validSignature(given) }];
  }
  if (suggest) {
    const suggestions = await engine.suggestSignatures({ symptom, most: apply ? 1 : undefined }, terminalTask());
    if (suggestions.length === 0) throw new InputError('no short pattern tells its failures from the other verdicts');
    return suggestions.map((suggestion) => ({ symptom, ...suggestion }));
  }
  const saved = engine.savedSignature({ symptom });
  if (saved) return [saved];
  throw new InputError(`"${symptom}" has no signature. Give --regex, --xpath, --jsonpath, --suggest or a command`);
}

async function remove(
  engine: LocalEngine<'signatures' | 'edits'>,
  symptom: string | undefined,
  command: string[],
): Promise<void> {
  if (symptom === undefined || command.length > 0) throw new InputError('--remove needs the name of one symptom');
  await engine.removeSignature({ symptom });
  say(`Removed the signature of "${symptom}". Its matches no longer count.`);
}

/** A slip in the name would make a second region of one defect. */
function checkName(engine: LocalEngine<'signatures' | 'edits'>, symptom: string, options: Options): void {
  const [added] = newSymptoms(engine, [symptom]);
  if (!added) return;
  if (added.near !== undefined && options.apply && !options.new) {
    throw new InputError(
      `"${added.name}" is a new symptom, but "${added.near}" is near. Use that name, or add --new for another symptom`,
    );
  }
  announce([options.new ? { name: added.name } : added], 'use that name');
}

async function signature(
  folder: string,
  symptom: string | undefined,
  command: string[],
  options: Options,
): Promise<void> {
  const engine = await openEngine(folder, options, 'signatures', 'edits');
  if (options.remove) return remove(engine, symptom, command);
  if (symptom !== undefined) checkName(engine, symptom, options);
  const results = [];
  for (const { preview: known, ...params } of await chosen(engine, symptom, command, options)) {
    const method = options.apply ? engine.applySignature : engine.previewSignature;
    const tryIt = (signal?: AbortSignal): Promise<SignaturePreview> => method(params, terminalTask(signal));
    const preview = known && !options.apply ? known : await (params.signature.command ? interruptible(tryIt) : tryIt());
    if (!options.json && results.length > 0) print('');
    if (!options.json) printPreview(preview, options.show);
    results.push({ ...preview, signature: params.signature });
  }
  if (options.json) printJson({ signatures: results });
  if (results.length === 0) say('This corpus has no signatures yet.');
  else if (options.apply) say('Saved in carial.json. The matches that nobody has read count as machine-checked.');
  else say('Nothing was changed. Add --apply to count the matches as machine-checked.');
}

export function signatureCommand(program: Command): void {
  corpusCommand(program, 'signature', 'recognise a symptom by machine: preview, suggest or apply a signature')
    .argument('[symptom]', 'the symptom (default: each one that has a saved signature)')
    .argument('[command...]', 'after --, a command that reads {input} and exits with 0 for a match and 1 for none')
    .option('--regex <pattern>', 'a JavaScript regular expression')
    .option('--flags <letters>', "the regular expression's flags: i, m, s, u")
    .option('--xpath <expression>', 'an XPath 1.0 expression')
    .option('--jsonpath <query>', 'a JSONPath query')
    .addOption(new Option('--on <side>', 'what it reads (default: output)').choices(['input', 'output']))
    .option('--invert', 'the symptom is that nothing is found')
    .option('--suggest', "derive regular expressions from the symptom's confirmed failures")
    .option('--apply', 'save it as a check, and count its matches as machine-checked')
    .option('--new', 'apply it to a new symptom, even if a known one has a like name')
    .addOption(
      new Option('--remove', 'delete the saved signature, and stop counting its matches').conflicts([
        'regex',
        'flags',
        'xpath',
        'jsonpath',
        'on',
        'invert',
        'suggest',
        'apply',
        'new',
        'json',
      ]),
    )
    .option('--show <count>', 'how many executions to list under each heading', wholeNumber, 5)
    .option('--json', 'print every match as JSON')
    .addHelpText(
      'after',
      examples(
        'carial signature corpus "link is relative" --suggest',
        `carial signature corpus "link is relative" --xpath "//link[starts-with(@href, '/')]" --apply`,
        'carial signature corpus "not sorted" -- node is-unsorted.js {input}',
        'carial signature corpus "not sorted" --remove',
        'carial signature corpus --apply    # after a new capture, refresh every saved signature',
      ),
    )
    .action(signature);
}
