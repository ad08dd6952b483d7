import { InputError } from '../../../core/base/errors';
import type { Prediction, TrainingItem } from '../../../core/corpus/record';
import { TRAINING_ROLES, type Reading } from '../../../protocol/import';
import { noSuchColumn } from '../table';
import { cellError, labelAt, nameAt, textAt } from '../table/cells';
import { checkIds, readMappedTable, unusedColumns, type ColumnChoices } from '../table/columns';
import type { Notes } from '../table/draft';
import { refuseRepeated } from '../table/table';
import { classOf } from './classes';
import { readEmbeddings } from './npy';

export interface TrainingOptions {
  /** A table of what the classifier was trained on. */
  training?: string;
  trainingReading?: Reading;
  trainingColumns?: ColumnChoices;
  trainingEmbeddings?: string;
  /** The names of the classes, in the model's order. */
  classes?: string[];
}

export async function readTraining(
  { training: file, trainingReading, trainingColumns, trainingEmbeddings, classes: ordered }: TrainingOptions,
  predictions: Prediction[],
  notes: Notes,
): Promise<TrainingItem[] | undefined> {
  if (file === undefined) return undefined;
  const table = await readMappedTable(
    { ...trainingReading, file, optionPrefix: '--training-' },
    TRAINING_ROLES,
    trainingColumns,
  );
  const { rows, roles } = table;
  const embeddings = await readEmbeddings(table, trainingEmbeddings);
  if (!roles.label) throw noSuchColumn(table, 'label');
  if (!roles.input && !embeddings) {
    throw new InputError(
      'has no text or embeddings. Give it a column of text (--training-column input=NAME) or embeddings (--training-embeddings)',
      {
        file,
      },
    );
  }
  refuseRepeated(table, Object.values(roles).flat());
  const names = rows.map((row, i) => (roles.id ? nameAt(row, roles.id[0]) : String(i + 1)));
  const ids = checkIds(table, names, '--training-column');
  const classes = [
    ...new Set([...predictions.map(({ label }) => label), ...Object.keys(predictions[0].probabilities ?? {})]),
  ];
  const unknown = new Set<string>();
  const [labelColumn] = roles.label;
  const items = rows.map((row, i): TrainingItem => {
    const written = labelAt(row, labelColumn);
    if (written === undefined) throw cellError(row, labelColumn, 'needs a label');
    const label = classOf(written, classes, ordered);
    if (label === undefined) unknown.add(written);
    const inputText = roles.input && (textAt(row, roles.input[0]) ?? '');
    return { id: ids[i], label: label ?? written, inputText, embedding: embeddings?.[i] };
  });
  for (const note of table.notes) notes.add(`In the training table: ${note}`);
  notes.list('Not used in the training table', 'column', unusedColumns(table));
  notes.list('In the training file but in no prediction', 'label', [...unknown]);
  return items;
}
