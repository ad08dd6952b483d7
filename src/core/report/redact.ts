const WITHHELD = '…';

/** What languages and their standard libraries call their own errors. Any other name may come from an input. */
const STANDARD_ERRORS = new Set([
  'panic',
  'Error',
  'Exception',
  ...`Aggregate Argument Arithmetic Assertion Attribute Connection EOF Eval FileNotFound Import Index IO Key Lookup Memory
    ModuleNotFound Name NoClassDefFound NoMethod NotImplemented OS OutOfMemory Overflow Permission Range Recursion Reference
    Runtime StackOverflow Syntax SystemStack Timeout Type UnboundLocal UnicodeDecode UnicodeEncode URI Value ZeroDivision
    JSONDecode`
    .split(/\s+/)
    .map((name) => `${name}Error`),
  ...`Argument ArgumentNull ArgumentOutOfRange Arithmetic ArrayIndexOutOfBounds ClassCast ConcurrentModification DivideByZero
    FileNotFound Format IllegalArgument IllegalState IndexOutOfBounds IndexOutOfRange InvalidCast InvalidOperation IO
    KeyNotFound NoSuchElement NullPointer NullReference NumberFormat Overflow Runtime StringIndexOutOfBounds
    UnsupportedOperation`
    .split(/\s+/)
    .map((name) => `${name}Exception`),
]);

const SANITIZER_ERROR =
  /^(?:Address|Leak|Memory|Thread|UndefinedBehavior)Sanitizer: (?:SEGV|FPE|BUS|ILL|ABRT|(?:heap|stack|global)-buffer-overflow|stack-overflow|heap-use-after-free|stack-use-after-(?:return|scope)|double-free|use-of-uninitialized-value|data race|detected memory leaks)/;

/**
 * How the program ended, with the kind of error if it is a standard one. Nothing can tell a program's words from its
 * users', which it may have decoded or fetched, so none of the message's own is kept. Nor is the place: a message may
 * quote an input that holds a stack trace, and JavaScript names functions after the keys that they are stored under.
 */
export function redactedCause(cause: string): string {
  const [, ending, message] = /^(exit code -?\d+|signal [^:,]*|time-out)(?:[:,] (.*))?$/s.exec(cause) ?? [];
  if (message === undefined) return ending ?? WITHHELD;
  const kind = /^(?:Uncaught |Exception in thread .*? )?(?:\w+\.)*(\w+)(?:[: ;,]|$)/.exec(message)?.[1] ?? '';
  const shown = SANITIZER_ERROR.exec(message)?.[0] ?? (STANDARD_ERRORS.has(kind) ? kind : undefined);
  return [ending, ...(shown ? [shown] : []), WITHHELD].join(': ');
}
