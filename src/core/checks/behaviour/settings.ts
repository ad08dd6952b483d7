import * as z from 'zod';
import { setNameField } from '../../explore/set';
import { exactlyOneOf, nameField, numberSourceSchema, programFields, regexField } from '../fields';
import { transformSchema } from '../transforms';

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
