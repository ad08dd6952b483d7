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
