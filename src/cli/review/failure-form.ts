import { expectedSeverity } from '../../core/review/log/complete-answer';
import type { Answer } from '../../core/review/log/entries';
import type { ReviewSnapshot } from '../../core/review/session/views';
import { say } from '../common/output';
import type { Prompter } from './prompter';

type Failure = Pick<Answer, 'symptoms' | 'severity' | 'label' | 'note'>;

const numbered = (names: readonly string[]): string => names.map((name, i) => `${i + 1} ${name}`).join('   ');

/** `1 3; link is relative` gives the first and third of `names` and a new one. Undefined if a number names nothing. */
export function pickNames(typed: string, names: readonly string[]): string[] | undefined {
  const picked = typed
    .split(';')
    .map((part) => part.trim())
    .filter(Boolean)
    .flatMap((part) =>
      /^[\d\s,]+$/.test(part) ? (part.match(/\d+/g) ?? []).map((number) => names[+number - 1]) : [part],
    );
  return picked.every(Boolean) ? picked : undefined;
}

async function askNames(prompter: Prompter, prompt: string, names: readonly string[]): Promise<string[] | undefined> {
  if (names.length > 0) say(numbered(names));
  for (;;) {
    const typed = await prompter.line(prompt);
    if (typed === undefined) return undefined;
    const picked = pickNames(typed, names);
    if (picked) return picked;
    say('That number is not in the list.');
  }
}

async function askLabel(prompter: Prompter, labels: readonly string[]): Promise<Failure | undefined> {
  say(labels.join('   '));
  for (;;) {
    const typed = await prompter.line('True label, or its beginning (Enter if unknown): ');
    if (typed === undefined) return undefined;
    if (typed === '' || labels.includes(typed)) return { label: typed || undefined };
    const matches = labels.filter((label) => label.toLowerCase().startsWith(typed.toLowerCase()));
    if (matches.length === 1) return { label: matches[0] };
    if (matches.length > 1) say(`That could be ${matches.join(' or ')}.`);
    else if ((await prompter.key(`"${typed}" is a new label. Use it? (y/n) `)) === 'y') return { label: typed };
  }
}

async function askSeverity(prompter: Prompter, levels: readonly string[], usual: string): Promise<string | undefined> {
  for (;;) {
    const picked = await askNames(prompter, `Severity (Enter for ${usual}): `, levels);
    if (!picked) return undefined;
    const [typed = usual] = picked;
    const level = levels.find((name) => name.toLowerCase() === typed.toLowerCase());
    if (level) return level;
    say(`"${typed}" is not in the list.`);
  }
}

/** Asks what is wrong. Undefined if the reviewer backs out. */
export async function askFailure(
  prompter: Prompter,
  snapshot: ReviewSnapshot,
  chosenSeverity?: string,
): Promise<Failure | undefined> {
  if (snapshot.offer?.execution.prediction) return askLabel(prompter, snapshot.labels);
  const symptoms: string[] = [];
  for (const { question, answers } of snapshot.questions) {
    say(question);
    const picked = await askNames(prompter, 'Numbers (Enter for none): ', answers);
    if (!picked) return undefined;
    symptoms.push(...picked);
  }
  const known = snapshot.symptoms.map(({ name }) => name);
  const prompt = known.length > 0 ? 'Symptoms, by number or as new text, with ";" between: ' : 'Symptom: ';
  const picked = await askNames(prompter, prompt, known);
  if (!picked) return undefined;
  symptoms.push(...picked);
  if (symptoms.length === 0) return undefined;
  if (chosenSeverity) return { symptoms, severity: chosenSeverity };

  const views = symptoms.map((name) =>
    snapshot.symptoms.find((symptom) => symptom.name.toLowerCase() === name.toLowerCase()),
  );
  const expected = expectedSeverity(snapshot, views);
  if (views.every((view) => view?.severity)) return { symptoms, severity: expected };
  const levels = snapshot.severities.map(({ name }) => name);
  const severity = await askSeverity(prompter, levels, expected);
  return severity === undefined ? undefined : { symptoms, severity };
}
