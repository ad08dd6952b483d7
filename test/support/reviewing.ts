import { generateExecutions } from '../../bench/generate';
import { assembleCorpus, type Corpus } from '../../src/core/corpus/corpus';
import { defaultSettings } from '../../src/core/settings/settings';
import { Trial } from '../../src/core/simulate/scores';
import { exactReviewer, truthOf } from '../../src/core/simulate/truth';
import { STRATEGIES } from '../../src/core/strategies';
import { inlineContent } from '../../src/node/store/content';
import { ProfileIndexer } from '../../src/node/store/profiles';

/** An execution with its truth: it fails if it has symptoms. */
export interface Case {
  inputText?: string;
  outputText?: string;
  profile?: Record<string, number>;
  cost?: number;
  copies?: number;
  symptoms?: string[];
  severity?: string;
}

export const settings = defaultSettings();

/** A corpus in memory, with the ids e0, e1, ... */
export function corpusOf(cases: readonly Case[]): Corpus {
  const profiles = new ProfileIndexer();
  const content = (text?: string) => (text === undefined ? undefined : inlineContent(text));
  const executions = cases.map(({ inputText, outputText, profile = {}, copies = 0 }, index) => {
    profiles.add(profile, { file: 'test' });
    const copyIds = Array.from({ length: copies }, (_, copy) => `e${index}.${copy}`);
    return { id: `e${index}`, copies: copyIds, input: content(inputText), output: content(outputText) };
  });
  const costs = Float64Array.from(cases, ({ cost = 1 }) => cost);
  return assembleCorpus({ executions, costs, ...profiles.build(), crashGroups: [], training: [] });
}

export const answersOf = (cases: readonly Case[]) =>
  cases.map(({ symptoms, severity }, index) =>
    symptoms?.length
      ? { id: `e${index}`, verdict: 'fail' as const, symptoms, severity }
      : { id: `e${index}`, verdict: 'pass' as const },
  );

export function subjectOf(cases: readonly Case[], corpus = corpusOf(cases)) {
  const answers = answersOf(cases).map((answer) => ({ answer }));
  return { corpus, truth: truthOf(corpus, settings, answers, 'truth') };
}

export function trialOf({ corpus, truth }: ReturnType<typeof subjectOf>, seed = 1, name = 'adaptive') {
  const strategy = STRATEGIES[name].create(corpus, settings, { seed });
  return new Trial(corpus, strategy, { name, seed, reviewer: exactReviewer(truth) });
}

/** Varied executions of a converter with five planted defects. */
export const generatedCases = (size: number, seed = 1, shape: 'small' | 'medium' = 'small'): Case[] =>
  [...generateExecutions({ size, seed, shape })].map(({ record, truth }) => ({ ...record, ...truth }));
