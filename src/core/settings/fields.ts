import * as z from 'zod';

export const nameField = z.string().trim().min(1).describe('Names the check in results. No two checks share a name.');

export const commandField = z
  .array(z.string(), { error: 'a command is an array of arguments, such as ["node", "tool.js", "{input}"]' })
  .min(1);

export function regexProblem(source: string, flags?: string): string | undefined {
  try {
    new RegExp(source, flags);
  } catch (error) {
    return (error as SyntaxError).message;
  }
}

export const regexField = z
  .string()
  .min(1)
  .refine((source) => !regexProblem(source), { error: ({ input }) => regexProblem(input as string) });

/** For `superRefine`. Flags decide what is valid, so a pattern is checked together with them. */
export function validWithFlags({ regex, flags }: { regex?: string; flags?: string }, context: z.RefinementCtx): void {
  const message = regex === undefined ? undefined : regexProblem(regex, flags);
  if (message) context.addIssue({ code: 'custom', path: ['regex'], message });
}

export const flagsField = z
  .string()
  .regex(/^[imsu]*$/, 'the flags are i, m, s and u')
  .describe("The regular expression's flags: any of i, m, s and u.");

export const SELECTOR_KINDS = ['regex', 'xpath', 'jsonpath', 'command'] as const;

/** The ways to find something in a text. */
export const selectorFields = {
  regex: z.string().min(1).optional().describe('A JavaScript regular expression.'),
  flags: flagsField.optional(),
  xpath: z.string().min(1).optional().describe('An XPath 1.0 expression, for XML or HTML.'),
  jsonpath: z.string().min(1).optional().describe('A JSONPath query (RFC 9535).'),
  command: commandField.optional().describe('A command, with no shell, that reads the file {input}.'),
};

export type Selector = z.infer<z.ZodObject<typeof selectorFields>>;

/** The arguments of a `refine` that asks for exactly one of some fields. */
export const exactlyOneOf = (...fields: string[]): [(value: object) => boolean, string] => [
  (value) => Object.entries(value).filter(([name, given]) => fields.includes(name) && given !== undefined).length === 1,
  `give exactly one of ${fields.map((field) => `"${field}"`).join(', ')}`,
];

export const numberSourceSchema = z
  .strictObject({
    ...selectorFields,
    probabilityOf: z.string().optional().describe('For a classifier: the probability that it gives this label.'),
  })
  .refine(...exactlyOneOf(...SELECTOR_KINDS, 'probabilityOf'))
  .superRefine(validWithFlags)
  .describe("Takes a number from an output: a pattern's first group, a path's first value, or what a command prints.");

export type NumberSource = z.infer<typeof numberSourceSchema>;

/** For every check that runs the program. */
export const programFields = {
  program: commandField.optional().describe('The program under test. By default, the one that was captured.'),
};

const LONGEST_NAME = 80;
/** File systems allow 255, and a file is first written under a longer name. */
const MOST_NAME_BYTES = 200;

/** A set's name is its file's, so it must be one that every system can hold. */
export const setNameField = z
  .string()
  .trim()
  .min(1, 'a set needs a name')
  .max(LONGEST_NAME, `a set's name has at most ${LONGEST_NAME} characters`)
  .refine(
    (name) => new TextEncoder().encode(name).length <= MOST_NAME_BYTES,
    `a set's name has at most ${MOST_NAME_BYTES} bytes in UTF-8`,
  )
  .refine((name) => !/[<>:"/\\|?*\p{Cc}]|^\.|\.$/u.test(name), {
    error: 'a set\'s name is a file name: it has none of < > : " / \\ | ? *, and no dot at either end',
  })
  .refine((name) => !/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name), 'Windows keeps this name for a device');

export const SETTINGS_FILE = 'carial.json';
