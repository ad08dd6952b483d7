import { range } from '../../../core/base/collections';
import { InputError } from '../../../core/base/errors';
import { readWhole } from '../../files/read';
import { vectorAt } from '../table/cells';
import type { MappedTable } from '../table/columns';

type Getter = (view: DataView, at: number, littleEndian: boolean) => number;

function halfFloat(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const size = exponent === 31 ? NaN : exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return bits >> 15 ? -size : size;
}

/** The powers of ten that a double holds exactly. Dividing by one gives the double that the decimal digits would. */
const POWERS = range(23).map((exponent) => Number(`1e${exponent}`));

/** Few digits that give back the same 32-bit float, which keeps the corpus small. `toPrecision` is ten times slower. */
function short(value: number): number {
  const leading = Math.floor(Math.log10(Math.abs(value)));
  for (let digits = 7; digits <= 9; digits++) {
    const scale = POWERS[digits - 1 - leading];
    const rounded = Math.round(value * scale) / scale;
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}

const TYPES: Record<string, Getter> = {
  f2: (view, at, little) => short(halfFloat(view.getUint16(at, little))),
  f4: (view, at, little) => short(view.getFloat32(at, little)),
  f8: (view, at, little) => view.getFloat64(at, little),
  i1: (view, at) => view.getInt8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  i8: (view, at, little) => Number(view.getBigInt64(at, little)),
  u1: (view, at) => view.getUint8(at),
  u2: (view, at, little) => view.getUint16(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  u8: (view, at, little) => Number(view.getBigUint64(at, little)),
  b1: (view, at) => view.getUint8(at),
};

/** The rows of a matrix that `numpy.save` wrote. Pickled objects are refused, since loading one would run it. */
export function parseNpy(bytes: Buffer, file: string): number[][] {
  const refuse = (cause: string): InputError => new InputError(cause, { file });
  if (bytes.length < 12 || bytes.toString('latin1', 0, 6) !== '\x93NUMPY') {
    throw refuse('is not a .npy file. Save one array with numpy.save, not savez or torch.save');
  }
  const start = bytes[6] === 1 ? 10 + bytes.readUInt16LE(8) : 12 + bytes.readUInt32LE(8);
  if (start > bytes.length) throw refuse('is truncated');
  const header = bytes.toString('latin1', 10, start);
  const [, order, type = ''] = /'descr':\s*'([<>|=])(\w+)'/.exec(header) ?? [];
  if (!Object.hasOwn(TYPES, type)) throw refuse('does not hold plain numbers. Save it with .astype("float32")');
  const shape = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1].match(/\d+/g)?.map(Number) ?? [];
  // Models often leave axes of length 1 around the features.
  const [rows, ...rest] = shape;
  if (rest.length === 0 || rest.includes(0) || rest.filter((length) => length > 1).length > 1) {
    throw refuse(`has the shape (${shape.join(', ')}), but needs one row of numbers for each item`);
  }
  const [width, size] = [Math.max(...rest), Number(type[1])];
  if (start + rows * width * size > bytes.length) throw refuse('is truncated');
  const [rowStep, columnStep] = /'fortran_order':\s*True/.test(header) ? [1, rows] : [width, 1];
  const view = new DataView(bytes.buffer, bytes.byteOffset + start);
  const read = TYPES[type];
  return Array.from({ length: rows }, (_, row) => {
    const values = new Array<number>(width);
    for (let column = 0; column < width; column++) {
      values[column] = read(view, (row * rowStep + column * columnStep) * size, order !== '>');
      if (!Number.isFinite(values[column])) throw refuse(`the value at [${row}, ${column}] is not a number`);
    }
    return values;
  });
}

/** A matrix whose rows go with those of a table. */
export async function readNpyFor(table: { file: string; rows: readonly unknown[] }, file: string): Promise<number[][]> {
  const matrix = parseNpy(await readWhole(file), file);
  if (matrix.length === table.rows.length) return matrix;
  throw new InputError(`has ${matrix.length} rows, but ${table.file} has ${table.rows.length}`, { file });
}

/** One embedding for each row, from a `.npy` file or else from the table itself. */
export async function readEmbeddings(table: MappedTable, npy?: string): Promise<number[][] | undefined> {
  if (npy !== undefined) {
    delete table.roles.embedding;
    return readNpyFor(table, npy);
  }
  const columns = table.roles.embedding;
  if (!columns) return undefined;
  const embeddings = table.rows.map((row) => vectorAt(row, columns));
  const odd = embeddings.findIndex(({ length }) => length !== embeddings[0].length);
  if (odd < 0) return embeddings;
  const cause = `the embedding has ${embeddings[odd].length} values, but the first row's has ${embeddings[0].length}`;
  throw new InputError(cause, table.rows[odd].place);
}
