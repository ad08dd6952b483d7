import * as z from 'zod';
import {
  commandField,
  exactlyOneOf,
  nameField,
  numberSourceSchema,
  programFields,
  regexField,
  SELECTOR_KINDS,
  selectorFields,
  setNameField,
  validWithFlags,
} from './fields';
import { transformSchema } from './transforms';

const signatureFields = {
  on: z.enum(['input', 'output']).default('output').describe('What the signature reads.'),
  ...selectorFields,
  command: selectorFields.command.describe('Exits with 0 for a match and 1 for none, as grep does.'),
  invert: z.boolean().optional().describe('The symptom is that nothing is found.'),
};

export const signatureSchema = z
  .strictObject(signatureFields)
  .refine(...exactlyOneOf(...SELECTOR_KINDS))
  .superRefine(validWithFlags);

const signatureCheckSchema = z
  .strictObject({
    name: nameField,
    kind: z.literal('signature').describe('Recognises a symptom. Each match is a violation.'),
    symptom: z
      .string()
      .trim()
      .min(1)
      .optional()
      .describe("The symptom that it recognises. By default, the check's name."),
    ...signatureFields,
  })
  .refine(...exactlyOneOf(...SELECTOR_KINDS))
  .superRefine(validWithFlags);

export type Signature = z.infer<typeof signatureSchema>;
export type SignatureCheck = z.infer<typeof signatureCheckSchema>;

const FORMAT_NAMES = ['exact', 'json', 'xml', 'numbers', 'label', 'probabilities', 'indicators', 'hyperplane'] as const;

const repeatsSchema = z
  .strictObject({
    runs: z.int().min(2).max(500).default(10).describe('How many times each side runs, each with a seed of its own.'),
    falseAlarmRate: z
      .number()
      .gt(0)
      .lt(1)
      .default(0.01)
      .describe('The most often that the whole check may fail for a correct program.'),
  })
  .describe('For a randomised program: compare repeated runs statistically.');

const relationFields = {
  name: nameField,
  ...programFields,
  sample: z.int().positive().optional().describe('Check only this many executions, the same ones each time.'),
  data: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe("Input files to use in place of the corpus's executions, relative to the program's folder."),
  tolerance: z.number().min(0).optional().describe('Two numbers are the same if they differ by no more than this.'),
  relativeTolerance: z.number().min(0).optional().describe('Or by no more than this share of the larger one.'),
  repeats: repeatsSchema.optional(),
};

const comparisonFields = {
  compare: z
    .enum(FORMAT_NAMES)
    .optional()
    .describe("How outputs are read. By default exactly, as numbers given a tolerance, and a classifier's by label."),
  number: numberSourceSchema.optional(),
};

const goldenCheckSchema = z.strictObject({
  kind: z.literal('golden').describe('Another version gives the same outputs.'),
  ...relationFields,
  command: commandField.describe('The golden version. It reads {input} and writes to standard output.'),
  ...comparisonFields,
});

const RELATIONS = ['same-output', 'close', 'negated', 'idempotent', 'round-trip'] as const;

const metamorphicCheckSchema = z
  .strictObject({
    kind: z.literal('metamorphic').describe('The outputs for an input and for its transformation are related.'),
    ...relationFields,
    transform: transformSchema.optional(),
    expect: z
      .union([z.enum(RELATIONS), commandField], { error: `must be ${RELATIONS.join(', ')} or a command` })
      .default('same-output')
      .describe('The relation, or a command that reads {first} and {second} and exits with 0 if it holds, else 1.'),
    ...comparisonFields,
  })
  .refine(({ transform, expect }) => transform !== undefined || expect === 'idempotent', {
    path: ['transform'],
    error: 'a transformation is needed, unless "expect" is "idempotent"',
  })
  .refine(({ repeats, expect }) => !repeats || ['same-output', 'close', 'negated'].includes(expect as string), {
    path: ['repeats'],
    error: 'only same-output, close and negated can be judged over repeated runs',
  });

const RELATIONS_OF = {
  svm: ['permute', 'reverse-labels', 'reduce-margin'],
  network: ['permute', 'additive', 'multiplicative'],
} as const;

const columnField = z.union([z.string(), z.int().positive()]);

const trainingCheckSchema = z
  .strictObject({
    kind: z.literal('training').describe('A training program keeps a relation when its data set is transformed.'),
    ...relationFields,
    model: z.enum(['svm', 'network']).describe('A linear SVM prints its hyperplane, and a network its weight log.'),
    relation: z.enum([...new Set([...RELATIONS_OF.svm, ...RELATIONS_OF.network])]),
    label: columnField.optional().describe("The label's column, by name or from 1. By default the last."),
    attribute: columnField.optional().describe('The column to add to or multiply. By default every attribute.'),
    by: z.number().positive().default(10).describe('The constant to add or multiply by.'),
  })
  .refine(({ model, relation }) => (RELATIONS_OF[model] as readonly string[]).includes(relation), {
    path: ['relation'],
    error: `an svm's relations are ${RELATIONS_OF.svm.join(', ')}, and a network's are ${RELATIONS_OF.network.join(', ')}`,
  })
  .refine(({ repeats, relation }) => !repeats || relation !== 'reduce-margin', {
    path: ['repeats'],
    error: 'reduce-margin cannot be judged over repeated runs',
  });

export type FormatName = (typeof FORMAT_NAMES)[number];
export type RelationSettings = z.infer<z.ZodObject<typeof relationFields & typeof comparisonFields>>;
export type GoldenCheck = z.infer<typeof goldenCheckSchema>;
export type MetamorphicCheck = z.infer<typeof metamorphicCheckSchema>;
export type TrainingCheck = z.infer<typeof trainingCheckSchema>;

export const DEFAULT_SHARE = 0.8;
export const DEFAULT_SIGNIFICANCE = 0.05;

const EXPECTATIONS = ['output', 'invariant', 'higher', 'lower'] as const;

const fields = z.strictObject({
  kind: z.literal('behaviour').describe("The program's outputs on a set behave as expected."),
  name: nameField,
  ...programFields,
  set: setNameField.describe('The set under test, from sets/NAME.json.'),
  expect: z.enum(EXPECTATIONS).describe('A desired output, or how the mean compares.'),
  against: setNameField.optional().describe('Compare with this other set.'),
  transform: transformSchema.optional(),
  label: z.string().min(1).optional().describe('For a classifier: counts 1 where it predicts this label, else 0.'),
  matches: regexField.optional().describe('Counts 1 where the output matches this regular expression, else 0.'),
  number: numberSourceSchema.optional(),
  equals: z.number().optional().describe('For an output test: what "number" should be.'),
  atLeast: z
    .number()
    .gt(0)
    .max(1)
    .optional()
    .describe(`For an output test: the share that should have the desired output. By default ${DEFAULT_SHARE}.`),
  threshold: z
    .number()
    .min(0)
    .optional()
    .describe('An invariant mean differs by less than this. A higher or lower one differs by more, by default than 0.'),
  significance: z
    .number()
    .gt(0)
    .lt(0.5)
    .optional()
    .describe(`The chance of passing or failing by luck. By default ${DEFAULT_SIGNIFICANCE}.`),
});

export type BehaviourTest = z.infer<typeof fields>;

function misfit(test: BehaviourTest): [field: keyof BehaviourTest, problem: string] | undefined {
  const isOutput = test.expect === 'output';
  const foreign = isOutput ? (['against', 'transform', 'threshold'] as const) : (['equals', 'atLeast'] as const);
  const stray = foreign.find((field) => test[field] !== undefined);
  if (stray) return [stray, isOutput ? 'an output test compares with nothing' : 'only an output test has this'];
  if (isOutput) {
    const fits = (test.number === undefined) === (test.equals === undefined);
    return fits ? undefined : ['equals', 'an output test has "number" and "equals" together, or neither'];
  }
  if ((test.against === undefined) === (test.transform === undefined)) {
    return ['expect', 'give exactly one of "against", "transform"'];
  }
  if (test.against?.toLowerCase() === test.set.toLowerCase()) return ['against', 'it must be another set'];
  if (test.expect === 'invariant' && !test.threshold) return ['threshold', 'an invariance test needs one above 0'];
}

export const behaviourCheckSchema = fields
  .refine(...exactlyOneOf('label', 'matches', 'number'))
  .superRefine((test, context) => {
    const found = misfit(test);
    if (found) context.addIssue({ code: 'custom', path: [found[0]], message: found[1] });
  });

/** Each kind's implementation is listed in `src/node/checks/kinds/index.ts`. */
export const checkSettingsSchema = z.discriminatedUnion('kind', [
  signatureCheckSchema,
  goldenCheckSchema,
  metamorphicCheckSchema,
  trainingCheckSchema,
  behaviourCheckSchema,
]);

export const checksSchema = z.array(checkSettingsSchema).superRefine((checks, context) => {
  const repeated = checks.findIndex(
    ({ name }, position) => checks.findIndex((other) => other.name === name) < position,
  );
  if (repeated >= 0)
    context.addIssue({ code: 'custom', path: [repeated, 'name'], message: 'another check has this name' });
});

export type CheckSettings = z.infer<typeof checkSettingsSchema>;
