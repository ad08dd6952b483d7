import * as z from 'zod';
import { commandField, nameField, numberSourceSchema, programFields } from './fields';
import { transformSchema } from './transforms';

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

export const goldenCheckSchema = z.strictObject({
  kind: z.literal('golden').describe('Another version gives the same outputs.'),
  ...relationFields,
  command: commandField.describe('The golden version. It reads {input} and writes to standard output.'),
  ...comparisonFields,
});

const RELATIONS = ['same-output', 'close', 'negated', 'idempotent', 'round-trip'] as const;

export const metamorphicCheckSchema = z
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

export const trainingCheckSchema = z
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
