import { isStackOverflow, TOP_LEVEL, type Fault, type Frame } from './trace';

export interface Description {
  /** The error and its function. It has no line number, so an edit elsewhere leaves it as it is. */
  text: string;
  /** The lines that `text` leaves out. */
  positions: string[];
  /** The function that led there. Undefined if the trace does not reach that far. */
  caller?: string;
  /** `text` is the program's own last words, in which a value may stand bare. */
  isLastWords?: boolean;
  /** An error that was logged before those words. It may be their reason, or have nothing to do with them. */
  logged?: string;
}

/** A function with such a name raises errors for its callers, so the fault lies with them. */
const RAISES_FOR_CALLERS =
  /(?:^|[.:])_*(?:(?:[Aa]ssert|[Mm]ust|raise|throw|[Ff]atal)(?:[A-Z_]\w*)?|check|ensure|expect|require|invariant|fail|die|bail|abort|error|unreachable)$/;

/** A folder outside the program's own may be a temporary one, and a generated file may have a random name. */
function shortPath(file: string): string {
  const steps = file.replace(/\?.*/, '').split(/[\\/]/);
  const isOutside = /^(?:[\\/~]|[a-z]:|file:|\.\.)/i.test(file);
  return (isOutside ? steps.slice(-1) : steps.filter((step) => step !== '.'))
    .map((step) => step.replace(/^\.?(?:tmp[-_.]?|temp[-_.])[\w-]{6,}|[\da-f-]{16,}/i, '<temporary>'))
    .join('/');
}

function placeOf({ name, file }: Frame): string {
  if (name === TOP_LEVEL) return `at ${name} of ${shortPath(file)}`;
  return `in ${name && file ? `${name} (${shortPath(file)})` : name || shortPath(file)}`;
}

/** The innermost frame outside the runtime and, if that is not the program's own, the innermost one that is. */
function sitesOf(fault: Fault): Frame[] {
  const frames = fault.frames.filter(({ origin }) => origin !== 'runtime');
  if (isStackOverflow(fault)) {
    // The stack may run out anywhere in the cycle, so one of its functions stands for it.
    const cycle = frames.filter(({ name }, at) => name && frames.slice(0, at).some((other) => other.name === name));
    const [first] = cycle.sort((a, b) => (a.name < b.name ? -1 : 1));
    if (first) return [{ ...first, position: '' }];
  }
  const own = frames.find(({ origin, name }) => origin === 'own' && !RAISES_FOR_CALLERS.test(name));
  return [...new Set([frames[0], own])].filter((frame) => frame !== undefined);
}

/** The function that made the first call of the site's, so that the depth of a recursion does not matter. */
function callerOf(site: Frame, { frames }: Fault): string | undefined {
  const names = frames.filter(({ origin, name }) => origin === site.origin && name).map(({ name }) => name);
  const outermost = names.lastIndexOf(site.name || names[0]);
  const caller = names[site.name ? outermost + 1 : outermost];
  return names.indexOf(caller) < outermost ? undefined : caller;
}

function describeOne(fault: Fault, isCause: boolean): string {
  const { kind, message, wasHandled } = fault;
  const [site, own] = sitesOf(fault);
  const place = site && [placeOf(site), ...(own ? [placeOf(own).replace(/^\w+/, 'reached from')] : [])].join(', ');
  if (wasHandled) return `while handling an error${place ? ` ${place}` : ''}`;
  const error = message ? `${kind}: ${message}${place ? ',' : ''}` : kind;
  return [...(isCause ? ['caused by'] : []), error, ...(place ? [place] : [])].join(' ');
}

/** The error that ended the program and, if it wraps others, the earliest of them that has a place in the program. */
export function describeFault(fault: Fault): Description {
  const causes = fault.causes ?? [];
  const root = causes.findLast((cause) => sitesOf(cause).length > 0) ?? causes.find(({ wasHandled }) => !wasHandled);
  const faults = root ? [fault, root] : [fault];
  const deepest = faults.findLast((one) => sitesOf(one).length > 0);
  return {
    text: faults.map((one) => describeOne(one, one === root)).join('; '),
    positions: faults.flatMap(sitesOf).flatMap(({ position }) => position || []),
    caller: deepest && !isStackOverflow(deepest) ? callerOf(sitesOf(deepest).at(-1)!, deepest) : undefined,
  };
}
