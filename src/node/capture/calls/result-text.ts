import { Readable } from 'node:stream';
import { inspect, types } from 'node:util';

/** A result that cannot be shown. The fault is not in any line of the function, so it needs no stack. */
export class UnreadableResult extends Error {}

const spelt = (value: unknown): object => ({
  $js: inspect(value, { depth: null, getters: true, showHidden: typeof value === 'object', breakLength: Infinity }),
});

const isIterable = (value: object): value is Iterable<unknown> => Symbol.iterator in value;

/** An instance of a class that keeps all it has in private fields, or inside the engine. */
function isOpaque(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype !== null && Object.getPrototypeOf(prototype) !== null && Object.keys(value).length === 0;
}

/** What JSON is to hold for a value. JSON alone would write `{}` or `null` for most of these, drop them, or throw. */
function representable(value: unknown): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : spelt(value);
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value !== 'object') return spelt(value);
  if (Array.isArray(value) || types.isTypedArray(value)) return value;
  if (types.isBoxedPrimitive(value)) return representable(value.valueOf());
  if (types.isRegExp(value)) return { $js: String(value) };
  if (types.isAnyArrayBuffer(value)) return { $ArrayBuffer: [...new Uint8Array(value)] };
  if (value instanceof Error) {
    const { name, message, cause } = value;
    return { $Error: { name, message, ...(cause !== undefined && { cause }), ...(value as object) } };
  }
  if (types.isMap(value) || types.isSet(value) || (isIterable(value) && isOpaque(value))) {
    const kind = value.constructor?.name || 'Iterator';
    return { [`$${kind}`]: [...(value as Iterable<unknown>)], ...value };
  }
  return isOpaque(value) ? spelt(value) : value;
}

function asJson(result: unknown): string {
  // Each holder that is being written, with the value that it stands for.
  const open: { holder: unknown; value: unknown }[] = [];
  function replace(this: Record<string, unknown>, key: string, value: unknown): unknown {
    while (open.length > 0 && open.at(-1)!.holder !== this) open.pop();
    if (value === null && types.isDate(this[key])) return { $js: 'Invalid Date' };
    if (typeof value === 'object' && open.some((outer) => outer.value === value)) return { $js: '[Circular]' };
    const holder = representable(value);
    if (typeof holder === 'object' && holder !== null) open.push({ holder, value });
    return holder;
  }
  return JSON.stringify(result, replace, 2);
}

const isRaw = (value: unknown): value is string | Uint8Array => typeof value === 'string' || types.isUint8Array(value);

/** The output for what a function gave. With `isPrediction`, it is plain JSON, which is what a prediction is read from. */
export async function resultText(result: unknown, isPrediction: boolean): Promise<string | Uint8Array> {
  if (result === undefined) return '';
  if (isRaw(result)) return result;
  if (isPrediction) return JSON.stringify(result);
  if (types.isAnyArrayBuffer(result)) return new Uint8Array(result);
  if (/^\[object (Blob|File|Response)\]$/.test(Object.prototype.toString.call(result)))
    return new Uint8Array(await (result as Blob).arrayBuffer());
  if (typeof result === 'object' && result !== null && Symbol.asyncIterator in result) {
    const items: unknown[] = [];
    for await (const item of result as AsyncIterable<unknown>) items.push(item);
    const isStream = result instanceof Readable || 'getReader' in result;
    if (isStream && items.every(isRaw)) return Buffer.concat(items.map((item) => Buffer.from(item)));
    return `${asJson({ $AsyncIterator: items })}\n`;
  }
  const json = asJson(result);
  const [, empty] = /^\{\s+"\$js": "(\w+) \{\s*\}"\s+\}$/.exec(json) ?? [];
  if (!empty) return `${json}\n`;
  throw new UnreadableResult(`the function returned a ${empty} that shows nothing. Give it a toJSON method`);
}
