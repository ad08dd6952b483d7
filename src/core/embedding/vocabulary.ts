import { scramble } from '../hash';

export const UNKNOWN = -1;
/** A slot holds a word's two hashes, and its position plus 1. */
const SLOT = 3;

/**
 * Numbers words in the order that they come. Unlike a Map, it looks up a span of a text without making a string of it,
 * and most of reading a corpus is such look-ups. Words whose 64 bits of hash agree are taken to be the same.
 */
export class Vocabulary {
  readonly words: string[] = [];
  private mask = 1023;
  private slots = new Int32Array(SLOT * (this.mask + 1));

  /** The word's position. A new one is added if the vocabulary `grows`, and is otherwise `UNKNOWN`. */
  positionOf(text: string, start: number, end: number, grows: boolean): number {
    let first = 0x811c9dc5 | 0;
    let second = end - start;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      first = Math.imul(first ^ code, 0x01000193);
      second = Math.imul(second ^ (second >>> 15) ^ code, 0x5bd1e995);
    }
    const slot = this.slotOf(first, second);
    if (this.slots[slot + 2] > 0 || !grows) return this.slots[slot + 2] - 1;
    this.fill(slot, first, second, this.words.push(text.slice(start, end)));
    if (2 * this.words.length > this.mask) this.grow();
    return this.words.length - 1;
  }

  /** The slot that holds these hashes, or the empty one that would. */
  private slotOf(first: number, second: number): number {
    const { slots, mask } = this;
    for (let place = scramble(first); ; place++) {
      const slot = SLOT * (place & mask);
      if (slots[slot + 2] === 0 || (slots[slot] === first && slots[slot + 1] === second)) return slot;
    }
  }

  private fill(slot: number, first: number, second: number, number: number): void {
    this.slots[slot] = first;
    this.slots[slot + 1] = second;
    this.slots[slot + 2] = number;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(4 * old.length);
    this.mask = this.slots.length / SLOT - 1;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2] > 0) this.fill(this.slotOf(old[at], old[at + 1]), old[at], old[at + 1], old[at + 2]);
    }
  }
}
