import { getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { groupBy, isRecord, range } from '../../core/base/collections';

const COMMENT = String.raw`//[^\r\n]*|/\*[^]*?\*/`;
/** What can stand between two values, a piece at a time. */
const GAP_PIECE = new RegExp(String.raw`${COMMENT}|\r\n|[^]`, 'g');
const STRING_OR_COMMENT = new RegExp(String.raw`"[^"\\]*(?:\\.[^"\\]*)*"|${COMMENT}`, 'g');

const commentsIn = (text: string): string[] => (text.match(STRING_OR_COMMENT) ?? []).filter((one) => one[0] === '/');

const breaksLine = (text: string): boolean => /[\r\n]/.test(text);

const endOf = ({ offset, length }: Node): number => offset + length;

/** A property or an element as it is written, with the space and the comments that belong to it. */
interface Entry {
  node: Node;
  lead: string;
  beforeComma: string;
  /** The rest of its line. */
  tail: string;
}

/** What becomes of one place in a container. With no `entry` it is added, and with no `value` it is removed. */
interface Step {
  entry?: Entry;
  key?: string;
  value?: unknown;
}

function splitGap(gap: string): { beforeComma: string; hasComma: boolean; tail: string; lead: string } {
  const pieces: string[] = gap.match(GAP_PIECE) ?? [];
  const comma = pieces.indexOf(',');
  const after = pieces.slice(comma + 1);
  const lineEnd = Math.max(
    0,
    after.findIndex((piece) => /^[\r\n]/.test(piece)),
  );
  return {
    beforeComma: pieces.slice(0, Math.max(0, comma)).join(''),
    hasComma: comma >= 0,
    tail: after.slice(0, lineEnd).join(''),
    lead: after.slice(lineEnd).join(''),
  };
}

/** Properties stay where they are, and new ones come last. */
function propertySteps(entries: Entry[], wanted: Record<string, unknown>): Step[] {
  const values = new Map(Object.entries(wanted));
  const kept = entries.map((entry) => ({ entry, key: entry.node.children![0].value as string }));
  const keys = new Set(kept.map(({ key }) => key));
  return [
    ...kept.map((step) => ({ ...step, value: values.get(step.key) })),
    ...[...values].flatMap(([key, value]) => (keys.has(key) ? [] : { key, value })),
  ];
}

/** Equal elements are matched in order. Between two matches, an old element is edited into a new one where it can be. */
function elementSteps(entries: Entry[], wanted: unknown[]): Step[] {
  const positions = groupBy(range(entries.length).reverse(), (at) => JSON.stringify(getNodeValue(entries[at].node)));
  const steps: Step[] = [];
  let next = 0;
  let unmatched: unknown[] = [];
  function settleUpTo(end: number): void {
    let used = 0;
    for (const entry of entries.slice(next, end)) {
      // A comment on one id or word is not about the one that takes its place.
      const isEditable = entry.node.children || commentsIn(entry.lead + entry.beforeComma + entry.tail).length === 0;
      steps.push({ entry, value: isEditable ? unmatched[used++] : undefined });
    }
    for (const value of unmatched.slice(used)) steps.push({ value });
    [next, unmatched] = [end + 1, []];
  }
  for (const value of wanted) {
    const equals = positions.get(JSON.stringify(value)) ?? [];
    while (equals.length > 0 && equals.at(-1)! < next) equals.pop();
    const at = equals.pop();
    if (at === undefined) unmatched.push(value);
    else {
      settleUpTo(at);
      steps.push({ entry: entries[at], value });
    }
  }
  settleUpTo(entries.length);
  return steps;
}

const fitsInto = (node: Node, value: unknown): boolean =>
  node.type === 'array' ? Array.isArray(value) : node.type === 'object' && isRecord(value);

class Editor {
  private readonly lineBreak: string;
  private readonly indentStep: string;

  constructor(private readonly text: string) {
    this.lineBreak = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
    this.indentStep = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  }

  /** `node` is a container of the value's kind. An empty one is filled on one line if it `isInLine`. */
  revise(node: Node, wanted: unknown, isInLine: boolean): string {
    if (JSON.stringify(getNodeValue(node)) === JSON.stringify(wanted)) return this.sourceOf(node);
    const { head, entries, hasLastComma, closing } = this.split(node);
    const steps = Array.isArray(wanted)
      ? elementSteps(entries, wanted)
      : propertySteps(entries, wanted as Record<string, unknown>);
    const onOwnLine = entries.find(({ lead }) => breaksLine(lead));
    const isFlat = entries.length > 0 ? !onOwnLine : isInLine && !breaksLine(closing);
    const indent = onOwnLine ? this.indentAt(onOwnLine.node.offset) : this.indentAt(node.offset) + this.indentStep;
    const separator = isFlat ? ' ' : this.lineBreak + indent;
    const last = steps.findLastIndex(({ value }) => value !== undefined);

    let written = this.text[node.offset];
    let isInComment = false;
    const write = (gap: string, code = ''): void => {
      if (gap + code === '') return;
      if (isInComment && !/^[\r\n]/.test(gap)) gap = this.lineBreak + indent + gap.trimStart();
      written += gap + code;
      isInComment = !code && gap.match(GAP_PIECE)!.at(-1)!.startsWith('//');
    };
    write(head);
    /** The first entry's place, which whatever comes first takes. */
    let opening: string | undefined = isFlat ? /^[ \t]*/.exec(entries[0]?.lead ?? '')![0] : separator;
    steps.forEach(({ entry, key, value }, position) => {
      const lead = entry?.lead ?? separator;
      const hasComments = commentsIn(lead).length > 0;
      if (entry && value === undefined && hasComments) write(lead.trimEnd());
      for (const comment of entry ? this.orphansOf(entry, value) : []) write(separator + comment);
      if (value === undefined) return;
      const isPlaced = hasComments || breaksLine(lead);
      const place = isPlaced ? lead : (opening ?? (entry === entries[0] ? separator : lead));
      write(place, this.entryText({ entry, key, value }, isFlat, indent));
      opening = undefined;
      write(entry?.beforeComma ?? '', position < last || hasLastComma ? ',' : '');
      write(entry?.tail ?? '');
    });
    const opensUp = entries.length === 0 && !isFlat && !breaksLine(closing);
    const isEmptied = written.length === 1 && !closing.trim();
    const end = opensUp ? this.lineBreak + this.indentAt(node.offset) + closing.trimStart() : closing;
    write(isEmptied ? '' : end, this.text[endOf(node) - 1]);
    return written;
  }

  private split(node: Node): { head: string; entries: Entry[]; hasLastComma: boolean; closing: string } {
    const children = node.children!;
    const starts = [node.offset + 1, ...children.map(endOf)];
    const gaps = starts.map((start, at) => splitGap(this.text.slice(start, children[at]?.offset ?? endOf(node) - 1)));
    const final = gaps.at(-1)!;
    // A comment just before the bracket is about the last entry.
    if (!breaksLine(final.lead) && final.lead.trim())
      Object.assign(final, { tail: final.lead.trimEnd(), lead: final.lead.slice(final.lead.trimEnd().length) });
    return {
      head: gaps[0].tail,
      entries: children.map((child, at) => ({ ...gaps[at + 1], node: child, lead: gaps[at].lead })),
      hasLastComma: final.hasComma,
      closing: final.lead,
    };
  }

  /** The comments that lose their place when an entry is removed or replaced. Those inside a deleted element go with it. */
  private orphansOf({ node, beforeComma, tail }: Entry, value: unknown): string[] {
    const isProperty = node.type === 'property';
    if (value === undefined) return commentsIn(`${isProperty ? this.sourceOf(node) : ''}${beforeComma}${tail}`);
    const old = isProperty ? node.children![1] : node;
    return fitsInto(old, value) ? [] : commentsIn(this.sourceOf(old));
  }

  private entryText({ entry, key, value }: Step, isFlat: boolean, indent: string): string {
    if (!entry) return (key === undefined ? '' : `${JSON.stringify(key)}: `) + this.format(value, isFlat, indent);
    const old = key === undefined ? entry.node : entry.node.children![1];
    const name = this.text.slice(entry.node.offset, old.offset);
    if (fitsInto(old, value)) return name + this.revise(old, value, isFlat);
    return name + (!old.children && old.value === value ? this.sourceOf(old) : this.format(value, isFlat, indent));
  }

  private format(value: unknown, isFlat: boolean, indent: string): string {
    const lines = JSON.stringify(value, null, this.indentStep);
    return isFlat
      ? lines.replace(/(?<=\[)\n\s*|\n\s*(?=])/g, '').replace(/\n\s*/g, ' ')
      : lines.replaceAll('\n', this.lineBreak + indent);
  }

  private sourceOf(node: Node): string {
    return this.text.slice(node.offset, endOf(node));
  }

  private indentAt(offset: number): string {
    const start = this.text.lastIndexOf(this.lineBreak.at(-1)!, offset) + 1;
    return /^[ \t]*/.exec(this.text.slice(start, offset))![0];
  }
}

/**
 * Gives the valid text of a JSON object a new value, and rewrites only what differs. `jsonc-parser` can edit too, but it
 * drops the comments beside whatever it removes, parts a comment from its line when it adds, and lays that line out again.
 */
export function editJson(text: string, value: object): string {
  const root = parseTree(text, [], { allowTrailingComma: true })!;
  const revised = new Editor(text).revise(root, JSON.parse(JSON.stringify(value)), false);
  return text.slice(0, root.offset) + revised + text.slice(endOf(root));
}
