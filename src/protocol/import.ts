import { formatCount, plural } from '../core/base/format';
import type { Changes, Withheld } from './capture';

/** What a column can hold, and the names under which it is found unaided, likeliest first. */
export const ROLES = {
  id: ['id', 'uid', 'uuid', 'case id', 'test id', 'sample id', 'example id', 'idx'],
  input: [
    'input text',
    'input',
    'text',
    'sentence',
    'document',
    'prompt',
    'question',
    'query',
    'content',
    'sequence',
    'inputs',
    'prompts',
    'questions',
    'queries',
  ],
  'input-file': [
    'input file',
    'input path',
    'image path',
    'image file',
    'img path',
    'image',
    'file path',
    'file name',
    'path',
    'file',
  ],
  output: [
    'output text',
    'output',
    'stdout',
    'response',
    'completion',
    'generated text',
    'outputs',
    'responses',
    'completions',
    'answer',
    'answers',
  ],
  'output-file': ['output file', 'output path'],
  'input-language': ['input language'],
  'output-language': ['output language'],
  coverage: ['coverage file', 'coverage path', 'coverage'],
  profile: ['profile'],
  cost: ['review cost', 'cost'],
  'exit-code': ['exit code', 'exit status', 'return code'],
  signal: ['signal'],
  'timed-out': ['timed out'],
  stderr: ['stderr'],
  'known-failure': ['known failure'],
  // Beside any of the others, "label" is the true one.
  label: [
    'predicted label',
    'prediction',
    'predicted',
    'predicted class',
    'pred label',
    'pred',
    'y pred',
    'predictions',
    'preds',
    'label',
  ],
  probabilities: ['probabilities', 'probs', 'proba', 'probas', 'y proba', 'y prob', 'predict proba', 'scores'],
  logits: ['logits'],
  confidence: ['confidence', 'score', 'probability', 'prob'],
  embedding: ['embedding', 'embeddings', 'emb', 'vector'],
} satisfies Record<string, string[]>;

export type Role = keyof typeof ROLES;
export type RoleNames = Partial<Record<Role, readonly string[]>>;

/** Roles that can take one column for each class or dimension, and how such columns start. */
export const SPREAD_PREFIXES: Partial<Record<Role, RegExp>> = {
  probabilities: /^(y_)?(p|probs?|probas?|probability|probabilities|scores?)[_ .:([-]+(?=.)/i,
  logits: /^logits?[_ .:([-]+(?=.)/i,
  embedding: /^(e|emb|embed|embeddings?|dim)[_ .-]?(?=\d+$)/i,
};

/** In a training file the label is the true one. */
export const TRAINING_ROLES: RoleNames = {
  id: ROLES.id,
  input: ROLES.input,
  label: ['label', 'true label', 'target', 'class', 'category', 'y', 'y true', 'labels'],
  embedding: ROLES.embedding,
};

/** Whether quotes enclose cells, as in standard CSV, or are part of the text. */
export const QUOTES = ['enclose', 'literal'] as const;
export type Quotes = (typeof QUOTES)[number];

/** What the user says about a table's file, where the file itself cannot. */
export interface Reading {
  encoding?: string;
  /** The line of the column names, or 0 if there is none. */
  headerRow?: number;
  quotes?: Quotes;
}

/** The columns in each role. Only a role with a column for each class or dimension has several. */
export type Columns = Partial<Record<Role, string[]>>;

export interface ImportResult {
  executions: number;
  withCoverage: number;
  knownFailures: number;
  predictions: number;
  training: number;
  /** How a table's columns were understood. */
  columns?: Columns;
  /** The names of the corpus's files that were replaced. */
  replaced: string[];
  changes?: Changes;
  withheld: Withheld[];
  notes: string[];
}

export function describeImport({
  executions,
  withCoverage,
  knownFailures,
  predictions,
  training,
}: ImportResult): string {
  const details = [
    withCoverage > 0 && `${formatCount(withCoverage)} with coverage`,
    knownFailures > 0 && plural(knownFailures, 'known failure'),
    training > 0 && plural(training, 'training item'),
  ];
  return [`Imported ${plural(executions, predictions > 0 ? 'prediction' : 'execution')}`, ...details]
    .filter(Boolean)
    .join(', ');
}

export function describeReplacement({ replaced, changes }: ImportResult): string | undefined {
  if (!changes) return replaced.length > 0 ? `Replaced ${replaced.join(', ')}.` : undefined;
  const counts = Object.entries(changes).map(([kind, count]) => `${formatCount(count)} ${kind}`);
  return `Replaced ${replaced.join(', ')}: ${counts.join(', ')}. Reviews and settings are kept.`;
}
