import { InputError } from '../../core/base/errors';
import { nearId } from '../../core/base/near-name';
import type { Content, Corpus, Crash, Execution } from '../../core/corpus/corpus';
import type { ContentView, ExecutionView } from '../../core/corpus/views';
import type { ReviewedCorpus } from '../../core/review/log/reviewed-corpus';
import { verdictView } from '../../core/review/log/verdict';
import { textOf } from './content';

export type Found =
  { execution: Execution; index: number; cause?: undefined } | { execution: Crash; index?: undefined; cause: string };

/** Any execution, crashed or not. */
export function findExecution(corpus: Corpus, id: string): Found {
  const index = corpus.indexOf.get(id);
  if (index !== undefined) return { execution: corpus.executions[index], index };
  for (const { cause, crashes } of corpus.crashGroups) {
    const execution = crashes.find((crash) => crash.id === id);
    if (execution) return { execution, cause };
  }
  const crashed = corpus.crashGroups.flatMap(({ crashes }) => crashes.map((crash) => crash.id));
  const near = nearId(id, [...corpus.indexOf.keys(), ...crashed]);
  throw new InputError(`no execution has the id "${id}"${near === undefined ? '' : `. Was "${near}" meant?`}`);
}

export function sideOf(corpus: Corpus, id: string, side: 'input' | 'output'): Content {
  const content = findExecution(corpus, id).execution[side];
  if (!content) throw new InputError(`"${id}" has no ${side}`);
  return content;
}

const BINARY_PREVIEW_BYTES = 4096;

const IMAGE_SIGNATURES: Record<string, RegExp> = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'image/avif': /^.{4}ftypavif/s,
  'image/bmp': /^BM.{4}\0{4}/s,
};

/** Shows bytes that are in no corpus, such as a check's output. */
export function bytesView(bytes: Uint8Array, language?: string): ContentView {
  const data = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const common = { bytes: data.length, language };
  const text = textOf(data);
  if (text !== undefined) return { ...common, kind: 'text', text };
  const head = data.toString('latin1', 0, 16);
  const mediaType = Object.keys(IMAGE_SIGNATURES).find((type) => IMAGE_SIGNATURES[type].test(head));
  return mediaType
    ? { ...common, kind: 'image', mediaType, base64: data.toString('base64') }
    : { ...common, kind: 'binary', base64: data.toString('base64', 0, BINARY_PREVIEW_BYTES) };
}

export function contentView(content: Content): ContentView {
  const { bytes, language } = content;
  const text = content.text();
  return text === undefined ? bytesView(content.read(), language) : { kind: 'text', text, bytes, language };
}

const sides = ({ input, output }: { input?: Content; output?: Content }): Pick<ExecutionView, 'input' | 'output'> => ({
  input: input && contentView(input),
  output: output && contentView(output),
});

/** Any execution, crashed or not. */
export function executionView({ corpus, state }: ReviewedCorpus, id: string): ExecutionView {
  const found = findExecution(corpus, id);
  const common = { id, ...sides(found.execution) };
  if (found.index === undefined)
    return { ...common, count: 1, cost: 0, crash: { cause: found.cause, stderr: found.execution.stderr } };
  const verdict = state.findingOn(found.index);
  return {
    ...common,
    count: corpus.weights[found.index],
    cost: corpus.costs[found.index],
    prediction: found.execution.prediction,
    verdict: verdict && verdictView(id, verdict),
  };
}
