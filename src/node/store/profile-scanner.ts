import { isUtf8 } from 'node:buffer';

const [SPACE, QUOTE, COMMA, ZERO, NINE, COLON, BACKSLASH, OPEN, CLOSE] = Buffer.from(' ",09:\\{}');
const WORD = 4;

/** A key as a file spells it, from its opening quote to the colon. */
interface Spelling {
  bytes: DataView;
  length: number;
  key: number;
  /** The spelling that last came after this one. */
  next: Spelling | undefined;
  /** Another with the same hash. */
  twin: Spelling | undefined;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function isSpeltAt(line: DataView, at: number, end: number, { bytes, length }: Spelling): boolean {
  if (at + length > end) return false;
  // From the back, where keys differ.
  for (let offset = length - WORD; offset > 0; offset -= WORD) {
    if (line.getInt32(at + offset, true) !== bytes.getInt32(offset, true)) return false;
  }
  return line.getInt32(at, true) === bytes.getInt32(0, true);
}

/**
 * Reads a profile straight from the bytes of a line. Profiles are most of a corpus, and repeat the same keys in much
 * the same order, which `JSON.parse` would make into strings and a dictionary anew each time. Only the plain form is
 * read here: whole counts, no repeated key, no whitespace but spaces. Anything else is left to `JSON.parse`.
 * Measured: with `JSON.parse` alone, a first opening takes 1.2 to 1.8 times the CPU time, the more the wider its profiles.
 */
export class ProfileScanner {
  private readonly byHash = new Map<number, Spelling>();
  private readonly start: Pick<Spelling, 'next'> = { next: undefined };
  /** For each key, the last scan that met it. */
  private readonly lastScans: number[] = [];
  private scans = 0;
  private covered = new Uint32Array(1 << 10);

  constructor(private readonly numberOf: (key: string) => number) {}

  /** The keys counted above 0 in the object at `at`, and where that ends. */
  scan(line: Buffer, at: number): { keys: Uint32Array; end: number } | undefined {
    if (this.covered.length * WORD < line.length) this.covered = new Uint32Array(Math.ceil(line.length / WORD));
    const { covered, lastScans } = this;
    const view = viewOf(line);
    const end = line.length;
    const scan = ++this.scans;
    let count = 0;
    while (line[at] === SPACE) at++;
    if (line[at] !== OPEN) return undefined;
    for (let previous = this.start; ;) {
      do at++;
      while (line[at] === SPACE);
      let spelling = previous.next;
      if (!spelling || !isSpeltAt(view, at, end, spelling)) spelling = previous.next = this.find(line, view, at);
      if (!spelling || lastScans[spelling.key] === scan) return undefined;
      lastScans[spelling.key] = scan;
      previous = spelling;

      at += spelling.length;
      while (line[at] === SPACE) at++;
      let byte = line[at];
      if (byte === ZERO) byte = line[++at];
      else if (byte > ZERO && byte <= NINE) {
        covered[count++] = spelling.key;
        do byte = line[++at];
        while (byte >= ZERO && byte <= NINE);
      } else return undefined;
      if (byte === CLOSE) return { keys: covered.slice(0, count), end: at + 1 };
      if (byte !== COMMA) return undefined;
    }
  }

  private find(line: Buffer, view: DataView, at: number): Spelling | undefined {
    if (line[at] !== QUOTE) return undefined;
    let hash = 0;
    let close = at + 1;
    for (; close < line.length && line[close] !== QUOTE; close += line[close] === BACKSLASH ? 2 : 1) {
      hash = (Math.imul(hash, 0x01000193) + line[close]) | 0;
    }
    const length = close + 2 - at;
    if (line[close + 1] !== COLON || length < WORD) return undefined;
    // Thirty bits stay a small integer, which a Map finds fastest.
    hash &= 0x3fffffff;
    const twin = this.byHash.get(hash);
    for (let known = twin; known; known = known.twin) if (isSpeltAt(view, at, line.length, known)) return known;

    const name = decodeKey(line.subarray(at, close + 1));
    if (name === undefined) return undefined;
    const key = this.numberOf(name);
    while (this.lastScans.length <= key) this.lastScans.push(0);
    const bytes = viewOf(Uint8Array.from(line.subarray(at, at + length)));
    const spelling = { bytes, length, key, next: undefined, twin };
    this.byHash.set(hash, spelling);
    return spelling;
  }
}

function decodeKey(quoted: Buffer): string | undefined {
  try {
    return isUtf8(quoted) ? (JSON.parse(quoted.toString()) as string) : undefined;
  } catch {
    return undefined;
  }
}
