import * as z from 'zod';
import type { Place } from '../../base/errors';
import { PROFILE_KINDS } from '../../corpus/profile-key';
import { nameSchema } from '../../corpus/record';

/** What a reviewer says of one execution. A truth file is one such answer for each. */
export const answerSchema = z.object({
  id: nameSchema,
  verdict: z.enum(['pass', 'fail', 'skip']),
  unsure: z.boolean().optional(),
  symptoms: z.array(z.string()).optional(),
  /** Without one, a failure is as severe as its worst known symptom. */
  severity: z.string().optional(),
  /** A prediction's true label. */
  label: nameSchema.optional(),
  note: z.string().optional(),
});

export type Answer = z.infer<typeof answerSchema>;

export const LOG_VERSION = 1;

const stamp = {
  version: z.literal(LOG_VERSION),
  /** Unique among all logs. */
  entry: z.string(),
  /** Shared by the entries that one act wrote, which one undo takes back. */
  action: z.string().optional(),
  /** How many entries that act wrote. If the log holds fewer, the write was cut short and none of them counts. */
  of: z.int().optional(),
  at: z.iso.datetime(),
  reviewer: z.string(),
};

const censusSchema = z.object({ since: z.string().optional(), tokens: z.string() });

/** See `census.ts`. An undo does not take a census back, since later entries may name its version. */
const version = { corpus: z.string().optional(), census: censusSchema.optional() };

const selectionSchema = z.object({
  strategy: z.string().optional(),
  move: z.string(),
  probability: z.number().positive().optional(),
});

/** With the strategy's name, this lets a report rebuild the estimate that the reviewer saw. */
const setupSchema = z.object({
  seed: z.number(),
  linkage: z.string().optional(),
  profile: z.enum(PROFILE_KINDS).optional(),
  plannedReviews: z.number().optional(),
});

/** What a reviewer saw of an execution. */
const seenSchema = z.object({
  id: z.string(),
  inputHash: z.string().optional(),
  outputHash: z.string().optional(),
  predicted: z.string().optional(),
});

const verdictSchema = z
  .object({
    ...answerSchema.shape,
    ...seenSchema.shape,
    kind: z.literal('verdict'),
    /** It ends a disagreement: other reviewers' earlier verdicts on this execution no longer count. */
    settles: z.boolean().optional(),
    /** The verdicts on this output that the log held. It can replace or settle only those, and not another branch's. */
    saw: z.array(z.string()).optional(),
    ...version,
    /** Time taken. */
    ms: z.number().min(0).optional(),
    run: z.string().optional(),
    scope: z.string().optional(),
    split: z.string().optional(),
    selection: selectionSchema,
    setup: setupSchema.optional(),
  })
  .refine(({ verdict, symptoms }) => verdict !== 'fail' || symptoms?.length, 'a failure needs a symptom');

const undoSchema = z.object({ kind: z.literal('undo'), target: z.string() });

/** Renaming to a name in use merges two symptoms. With `ids`, only those failures change, which splits one. */
const renameSchema = z.object({
  kind: z.literal('rename'),
  from: z.string(),
  to: z.string(),
  ids: z.array(z.string()).optional(),
});

const severitySchema = z.object({
  kind: z.literal('severity'),
  symptom: z.string(),
  severity: z.string(),
  /** The worst that its failures were. It leaves alone any worse one from another branch, which it never saw. */
  upTo: z.string().optional(),
});

/** What a symptom's signature matched. It takes the place of any earlier one for that symptom. */
const signatureSchema = z.object({
  kind: z.literal('signature'),
  symptom: z.string(),
  description: z.string(),
  /** Identifies the executions that it was tried on. */
  tried: z.string(),
  matches: z.array(seenSchema),
});

/** Accepts a region or a crash group. With no reason, it withdraws the acceptance. */
const acceptSchema = z.object({
  kind: z.literal('accept'),
  symptoms: z.array(z.string()).optional(),
  cause: z.string().optional(),
  /** The worst that the region's failures were. */
  severity: z.string().optional(),
  /** The crashes that the group had. */
  ids: z.array(z.string()).optional(),
  ...version,
  reason: z.string().optional(),
});

// Not an intersection with the stamp, which is far slower to read.
export const logEntrySchema = z.discriminatedUnion('kind', [
  verdictSchema.safeExtend(stamp),
  undoSchema.extend(stamp),
  renameSchema.extend(stamp),
  severitySchema.extend(stamp),
  signatureSchema.extend(stamp),
  acceptSchema.extend(stamp),
]);

type Unstamped<Entry> = Entry extends unknown ? Omit<Entry, keyof typeof stamp> : never;

export type Census = z.infer<typeof censusSchema>;
export type Seen = z.infer<typeof seenSchema>;
export type Setup = z.infer<typeof setupSchema>;
export type Change = Unstamped<z.infer<typeof logEntrySchema>>;
export type VerdictChange = z.infer<typeof verdictSchema>;
export type LogEntry = z.infer<typeof logEntrySchema> & { place?: Place; corpus?: string; census?: Census };
export type EntryOf<K extends LogEntry['kind']> = Extract<LogEntry, { kind: K }>;
export type VerdictEntry = EntryOf<'verdict'>;

export const actionOf = (entry: LogEntry): string => entry.action ?? entry.entry;

/** The logs of all reviewers, as one reviewer reads and writes them. */
export interface ReviewLog {
  readonly reviewer: string;
  /** Oldest first. The array only grows at its end: any other change gives a new array. */
  readonly entries: readonly LogEntry[];
  /** Writes the changes as one action. When it returns, they are safe. */
  append(changes: readonly Change[]): void;
}

/** A log for reviews that are not to be kept, such as simulated ones. */
export class MemoryLog implements ReviewLog {
  constructor(
    readonly reviewer = 'simulation',
    readonly entries: LogEntry[] = [],
  ) {}

  append(changes: readonly Change[]): void {
    const action = `${this.entries.length}`;
    for (const change of changes) {
      const entry = `${this.entries.length}`;
      const at = new Date(this.entries.length).toISOString();
      this.entries.push({ ...change, version: LOG_VERSION, entry, action, at, reviewer: this.reviewer });
    }
  }
}
