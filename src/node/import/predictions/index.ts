import { memoize, sum } from '../../../core/base/collections';
import { InputError, type Place } from '../../../core/base/errors';
import { formatNumber, plural, quoteSome } from '../../../core/base/format';
import { predictionSchema, type Prediction, type TrainingItem } from '../../../core/corpus/record';
import { isStructured } from '../table/cells';
import type { MappedTable } from '../table/columns';
import type { Notes } from '../table/draft';
import { foldName } from '../table/table';
import { classOf, highestAt, inferClasses, respeller, spellerAs } from './classes';
import { readNpyFor } from './npy';
import { findClassColumns, holdsProbabilities, readScores, type Scores } from './scores';
import { readTraining, type TrainingOptions } from './training';

export interface PredictionOptions extends TrainingOptions {
  /** A `.npy` file with a row for each row of the table. So is `embeddings`. */
  probabilities?: string;
  embeddings?: string;
}

interface Classified {
  predictions?: Prediction[];
  training?: TrainingItem[];
}

/** Keeps the columns that make up a prediction, or none if the table is a program's. */
export function settlePredictionRoles(table: MappedTable, options: PredictionOptions): boolean {
  const { roles, chosen, rows } = table;
  // One number is not a list of probabilities: it may be the label's, or the positive class's.
  const [only, ...others] = roles.probabilities ?? [];
  const isScalar = only !== undefined && others.length === 0 && !isStructured(rows[0].cells[only]);
  if (options.probabilities || (!('probabilities' in chosen) && (isScalar || 'logits' in chosen)))
    delete roles.probabilities;
  const hasOutput = roles.output ?? roles['output-file'];
  // Beside an output, such numbers are more often a judge's scores, or those of a language model's tokens.
  if (hasOutput && !chosen.label) {
    if (roles.probabilities && !chosen.probabilities && !holdsProbabilities(table)) delete roles.probabilities;
    if (!chosen.logits && !roles.label) delete roles.logits;
  }
  if (!roles.probabilities && !roles.logits && !options.probabilities && !('probabilities' in chosen)) {
    const columns = hasOutput && !chosen.label ? undefined : findClassColumns(table);
    if (columns) roles.probabilities = columns;
  }
  if (roles.probabilities || options.probabilities) delete roles.logits;
  const hasScores = Boolean(roles.probabilities ?? roles.logits ?? options.probabilities);
  if (!hasScores && hasOutput && !chosen.label) delete roles.label;
  if (hasScores || !roles.label) delete roles.confidence;
  return hasScores || roles.label !== undefined;
}

function predictionOf({ label, values, classes }: Scores, place: Place, ordered?: readonly string[]): Prediction {
  if (!values || !classes) return { label: (ordered && classOf(label!, ordered, ordered)) ?? label! };
  if (values.length !== classes.length) {
    throw new InputError(`the row has ${values.length} probabilities for ${classes.length} classes`, place);
  }
  if (new Set(classes).size < classes.length) throw new InputError('a class has two probabilities', place);
  const predicted = label === undefined ? classes[highestAt(values)] : classOf(label, classes, ordered);
  if (predicted === undefined) {
    throw new InputError(`the label "${label}" is none of the classes ${quoteSome(classes)}`, place);
  }
  const prediction = {
    label: predicted,
    probabilities: Object.fromEntries(classes.map((name, i) => [name, values[i]])),
  };
  const issue = predictionSchema.safeParse(prediction).error?.issues[0];
  if (!issue) return prediction;
  const lowest = values.reduce((a, b) => Math.min(a, b));
  const found = lowest < 0 ? `one is ${lowest}` : `these sum to ${formatNumber(sum(values))}`;
  const advice =
    lowest < 0 || sum(values) > 1
      ? 'If they are logits, choose their column as such (--column logits=NAME)'
      : 'Give every class (in a Hugging Face pipeline, top_k=None)';
  throw new InputError(`${issue.message}: ${found}. ${advice}`, place);
}

/** Of two classes, the one whose rows all score above the other's, which score too low for that to be their own. */
function positiveClassOf(all: Scores[], classes: string[]): string | undefined {
  if (classes.length !== 2) return undefined;
  const [lower, upper] = classes
    .map((name) => {
      const own = all.filter(({ label }) => classOf(label!, classes, classes) === name);
      const values = own.map(({ confidence }) => confidence!).sort((a, b) => a - b);
      return { name, least: values[0], most: values.at(-1)! };
    })
    .sort((a, b) => a.least - b.least);
  return lower.least < 0.5 && lower.most <= upper.least && upper.most >= 0.5 ? upper.name : undefined;
}

/** Where one class's probability is known, the others share the rest. */
function spreadConfidence(all: Scores[], table: MappedTable, notes: Notes, ordered?: string[]): void {
  const { rows, roles, chosen } = table;
  const classes = ordered ?? [...new Set(all.map(({ label }) => label!))];
  if (classes.length < 2)
    return notes.add('The confidence is not used: only one class is known. Name the classes (--classes)');
  const [column] = roles.confidence ?? [];
  const isVague = column !== undefined && !chosen.confidence && foldName(column) !== 'confidence';
  const positive = isVague ? positiveClassOf(all, classes) : undefined;
  // The most probable of n classes has at least 1/n, give or take rounding.
  if (isVague && positive === undefined && all.some(({ confidence }) => confidence! < 1 / classes.length - 0.01)) {
    delete roles.confidence;
    const advice = 'If there are more classes, name them (--classes)';
    return notes.add(`"${column}" is too low in some rows to be the predicted label's probability. ${advice}`);
  }
  all.forEach((scores, i) => {
    const { confidence = NaN } = scores;
    if (!(confidence >= 0 && confidence <= 1)) {
      const advice = 'If it is something else, leave it out (--column confidence=)';
      throw new InputError(`the confidence ${confidence} is not a probability from 0 to 1. ${advice}`, rows[i].place);
    }
    const own = positive ?? classOf(scores.label!, classes, ordered);
    scores.classes = classes;
    scores.values = classes.map((name) => (name === own ? confidence : (1 - confidence) / (classes.length - 1)));
  });
  notes.add(
    positive === undefined
      ? "Only the predicted label's probability is given: the other classes share the rest equally"
      : `"${column}" is read as the probability of "${positive}"`,
  );
}

function checkForTrueLabels(predictions: Prediction[], { roles, chosen, rows }: MappedTable, notes: Notes): void {
  const highest = (all: Record<string, number>): number => Object.values(all).reduce((a, b) => Math.max(a, b));
  const unlikely = predictions.filter(({ label, probabilities: all }) => all && all[label] < highest(all));
  if (unlikely.length === 0 || !roles.label) return;
  const advice = roles.confidence
    ? `If "${roles.confidence[0]}" is not the label's own probability, leave it out (--column confidence=)`
    : `If it holds true labels, leave it out (--column label=)`;
  const finding = `"${roles.label[0]}" is not the most probable class in ${plural(unlikely.length, 'row')}`;
  // Taking true labels for predictions would hide every failure. Calibration can only reorder close classes.
  const isFarOff = unlikely.some(({ label, probabilities }) => 2 * probabilities![label] < highest(probabilities!));
  if (isFarOff && !chosen.label && !roles.confidence && foldName(roles.label[0]) === 'label') {
    throw new InputError(
      `${finding}. ${advice}. If it holds predictions, choose it as the label (--column label=${roles.label[0]})`,
      rows[predictions.indexOf(unlikely[0])].place,
    );
  }
  notes.add(`${finding}. ${advice}`);
}

export async function readPredictions(
  table: MappedTable,
  options: PredictionOptions,
  notes: Notes,
): Promise<Classified> {
  const all = readScores(table);
  if (options.probabilities) {
    (await readNpyFor(table, options.probabilities)).forEach((values, i) => (all[i].values = values));
  }
  const given = options.classes;
  if (all.every(({ values }) => !values) && all.some(({ confidence }) => confidence !== undefined)) {
    spreadConfidence(all, table, notes, given);
  }
  const bare = all.filter(({ values, classes }) => values && !classes);
  const ordered = given ?? (bare.length > 0 ? inferClasses(bare, table.file) : undefined);
  const respell = memoize(given ? spellerAs(given) : respeller(all));
  const predictions = all.map((scores, i) => {
    const classes = scores.classes ? respell(scores.classes) : ordered;
    return predictionOf({ ...scores, classes }, table.rows[i].place, ordered);
  });
  checkForTrueLabels(predictions, table, notes);
  if (!predictions[0].probabilities) notes.add('No probabilities were found: strategies that need them will be off');
  return {
    predictions,
    training: await readTraining({ ...options, classes: ordered }, predictions, notes),
  };
}
