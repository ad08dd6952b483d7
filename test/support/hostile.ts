import { engineAt, fail, judge } from './engine';
import { corpusWith } from './files';

/** Text that would act, were it ever taken for markup, a formula or a terminal's command. */
export const HOSTILE = [
  '<script>document.title = "ran"</script>',
  '"><img src=x onerror="document.title = \'ran\'"></td></table>',
  '[link](javascript:alert(1)) ![image](x.png) www.example.invalid http://example.invalid a@example.invalid',
  '# **bold** _em_ `code` ~~gone~~ | cell | \\',
  '=1+1',
  '@SUM(A1)',
  '- 2+3',
  '1. item',
  '\x1b[2J\x9b31m red',
  '```\n<b>out of the fence</b>',
];

/** Each hostile text is an id, an input, an output, a symptom and a note. */
export async function hostileCorpus() {
  const corpus = corpusWith([
    ...HOSTILE.map((text, i) => ({
      id: text,
      inputText: text,
      outputText: text,
      profile: { [`src/a <b>.js:${i + 1}:${text}`]: 1 },
    })),
    { id: '=crash', exitCode: 1, stderr: `Error: ${HOSTILE[0]}` },
  ]);
  judge(await engineAt(corpus, HOSTILE[0]), ...HOSTILE.map((text) => ({ ...fail(text, [text]), note: text })));
  return corpus;
}
