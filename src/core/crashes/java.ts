import { exceptionMessage } from './messages';
import { skipWhile, type Fault, type Frame, type Trace, type TraceReader } from './trace';

/** A suppressed exception's frames are indented twice. Loggers may add the jar in square brackets. */
const FRAME = /^\tat (?:\S*\/)??([\w$.]+(?:\/0x\w+)?)\.([^.(\s]+)\(([^:)]*)(?::(\d+))?\)(?: ~?\[.*)?$/;
const HEADER = /^(Exception in thread "(.*?)" |Caused by: )?((?:[\w$]+\.)*[A-Z][\w$]*)(?:: (.*))?$/;
const RUNTIME_CLASS = /^(?:javax?|jdk|sun|com\.sun|kotlinx?|scala|clojure|groovy)\./;
/** The JVM words these itself, from the code alone. */
const JVM_MESSAGE = /^Cannot (?:invoke|read|assign|load|store) .* is null$|^\/ by zero$/;

interface Thrown {
  header: RegExpExecArray;
  calls: RegExpExecArray[];
}

/** Nothing marks a library's class. The program's own share their first two package names with its outermost class. */
function ownPrefix({ calls }: Thrown): string {
  const outermost = calls.findLast(([, owner]) => !RUNTIME_CLASS.test(owner))?.[1] ?? '';
  return outermost.split('.').slice(0, -1).slice(0, 2).join('.');
}

function faultOf({ header: [, , , type, said = ''], calls }: Thrown, prefix: string): Fault {
  const frames = calls.map(([, owner, method, file, line = '']): Frame => {
    const isOwn = prefix ? owner.startsWith(`${prefix}.`) : !owner.includes('.');
    // The compiler numbers lambdas and anonymous classes in the order of the file.
    const name = `${owner.replace(/^.*\.|\$\d+/g, '')}.${method.replace(/^lambda\$(.*)\$\d+$/, '$1')}`;
    return { name, file, position: line, origin: RUNTIME_CLASS.test(owner) ? 'runtime' : isOwn ? 'own' : 'library' };
  });
  const isByJvm = frames[0]?.origin !== 'runtime' && JVM_MESSAGE.test(said);
  // An exception made from its cause alone repeats that cause as its message.
  const isRepeat = /^(?:[\w$]+\.)+[\w$]*(?:Error|Exception)(?::|$)/.test(said);
  const message = isByJvm ? said.replace(/"<local\d+>/, '"<local>') : isRepeat ? '' : exceptionMessage(said, frames);
  return { kind: type.replace(/^.*[.$]/, ''), message, frames };
}

export const java: TraceReader = (lines) => {
  const chains: { thrown: Thrown[]; end: number }[] = [];
  for (let start = 0; start < lines.length;) {
    const first = skipWhile(lines, start, (line) => !FRAME.test(line) && !/^\t\.\.\. \d+ more/.test(line));
    if (first === lines.length) break;
    const end = skipWhile(lines, first, (line) => /^(?:\t|\.\.\.$)/.test(line));
    // The later lines of a message may look like a header too.
    const headers = lines.slice(start, first).flatMap((line) => [HEADER.exec(line)].filter((match) => !!match));
    const header =
      headers.findLast(([, lead]) => lead) ?? headers.findLast(([, , , type]) => /\.|Error|Exception/.test(type));
    start = end;
    if (!header) continue;
    const calls = lines.slice(first, end).flatMap((line) => [FRAME.exec(line)].filter((match) => !!match));
    const outer = header[1] === 'Caused by: ' ? chains.pop() : undefined;
    chains.push({ thrown: [...(outer?.thrown ?? []), { header, calls }], end });
  }
  return chains.map(({ thrown, end }): Trace => {
    const [fault, ...causes] = thrown.map((one) => faultOf(one, ownPrefix(thrown[0])));
    return { fault: { ...fault, causes }, end, isFinal: thrown[0].header[2] === 'main' };
  });
};
