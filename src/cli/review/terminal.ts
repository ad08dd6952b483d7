import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import { knownSpelling } from '../../core/base/near-name';
import type { LocalEngine } from '../../node/engine';
import { answerOf, newForm, subjectOf, warningOf } from '../../protocol/failure-form';
import type { Answer, ReviewSnapshot } from '../../protocol/types';
import { print, say } from '../common/output';
import { printRegions } from '../common/regions';
import { askFailure } from './failure-form';
import { Prompter } from './prompter';
import { offerScreen, standing } from './screen';

const KEYS = '[p]ass [f]ail [s]kip [u]ndo [?]unsure [n]ote se[v]erity [m]ore like this [a]ll [q]uit';
const ENDINGS = { budget: 'The budget is spent.', exhausted: 'Nothing is left to review.' };

/** Takes keys until one moves the review on. False when the reviewer quits. */
async function reviewOne(
  engine: LocalEngine<'review' | 'edits'>,
  prompter: Prompter,
  snapshot: ReviewSnapshot,
): Promise<boolean> {
  const offer = snapshot.offer!;
  const { id } = offer.execution;
  const extras: Pick<Answer, 'unsure' | 'note' | 'severity'> = {};
  const subject = subjectOf(snapshot);
  process.stdout.write(offerScreen(offer, engine));
  say(standing(snapshot));
  const offeredAt = performance.now();
  function give(answer: Omit<Answer, 'id'>): true {
    engine.answer({ answer: { ...extras, ...answer, id }, ms: performance.now() - offeredAt });
    return true;
  }

  for (;;) {
    try {
      switch (await prompter.key(`${KEYS}${extras.unsure ? ' (unsure)' : ''} > `)) {
        case undefined:
        case 'q':
          return false;
        case 'p':
          return give({ verdict: 'pass' });
        case 's':
          return give({ verdict: 'skip' });
        case 'f': {
          const form = await askFailure(prompter, { ...newForm(subject), ...extras }, subject);
          if (!form) {
            say('Nothing was saved.');
            break;
          }
          const present = engine.formSubject({ ids: [id] });
          give(answerOf(form, present));
          const warning = !present.prediction && warningOf(form, present);
          if (warning) say(`${warning} If so, undo this verdict.`);
          return true;
        }
        case 'u':
          say(`Took back ${engine.undo().what}.`);
          return true;
        case '?':
          extras.unsure = !extras.unsure;
          break;
        case 'n':
          extras.note = await prompter.line('Note: ');
          break;
        case 'v': {
          const levels = snapshot.severities.map(({ name }) => name);
          const typed = await prompter.line(`Severity if it fails (${levels.join(', ')}): `);
          const level = typed && knownSpelling(typed, levels);
          if (level) extras.severity = level;
          else if (typed) say(`"${typed}" is not in the list.`);
          break;
        }
        case 'm':
          await engine.moreLikeThis({ id });
          say('The executions most like this one come next.');
          break;
        case 'a':
          process.stdout.write(offerScreen(offer, engine, true));
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(error.message);
    }
  }
}

function summarise(engine: LocalEngine<'review' | 'edits'>, hasQuit: boolean): void {
  const snapshot = engine.reviewSnapshot();
  const ending = snapshot.done ? ENDINGS[snapshot.done] : hasQuit ? 'Stopped.' : 'That was the last of them.';
  print(`\n${ending} ${plural(snapshot.reviews, 'verdict')} saved in ${engine.about().reviews}.`);
  print(standing(snapshot));
  printRegions(engine.reviewRegions());
  print(snapshot.advice);
}

export async function reviewInTerminal(
  engine: LocalEngine<'review' | 'edits'>,
  { onlyAsked = false } = {},
): Promise<void> {
  const prompter = new Prompter();
  let hasQuit = false;
  try {
    while (!hasQuit) {
      const snapshot = engine.reviewSnapshot();
      if (!snapshot.offer || (onlyAsked && !snapshot.isAsked)) break;
      hasQuit = !(await reviewOne(engine, prompter, snapshot));
    }
  } finally {
    prompter.close();
  }
  summarise(engine, hasQuit);
}
