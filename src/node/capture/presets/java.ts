import { existsSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../core/base/errors';
import { loaderFor, locate, names, programAt, runTool, type Preset, type PresetContext } from './preset';

const JAVA = /^javaw?$/;
/** The report is over in a moment: it gains nothing from the optimising compiler or from parallel collection. */
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

/** The JDK's own classes. Most are out of an agent's sight, but not the compiler that `java App.java` runs. */
const JDK_CLASSES =
  'com.sun.tools.*:com.sun.source.*:jdk.*:sun.*:java.*:javax.annotation.processing.*:javax.lang.model.*:javax.tools.*';

function findJars({ options, cwd }: PresetContext): { agent: string; cli: string } {
  const home = options.jacoco ?? process.env.JACOCO_HOME ?? process.env.CONDA_PREFIX ?? '.';
  const jars = ['.', 'lib', 'libexec/jacoco']
    .map((folder) => path.resolve(cwd, home, folder))
    .map((folder) => ({ agent: path.join(folder, 'jacocoagent.jar'), cli: path.join(folder, 'jacococli.jar') }))
    .find(({ agent, cli }) => existsSync(agent) && existsSync(cli));
  if (jars) return jars;
  throw new InputError(
    'JaCoCo is needed. Set JACOCO_HOME, or the preset option "jacoco", to the folder that holds jacocoagent.jar ' +
      'and jacococli.jar, or use the preset "none"',
  );
}

export const java: Preset = {
  description: 'Java and other JVM languages, by JaCoCo',
  options: {
    jacoco: 'the folder of jacocoagent.jar and jacococli.jar (default: JACOCO_HOME, or the conda environment)',
    includes: 'the classes to measure, such as com.example.* (default: all)',
  },
  suits: ([program]) => names(program, JAVA),

  prepare(context) {
    const { command, cwd, options } = context;
    const { agent, cli } = findJars(context);
    const loader = loaderFor(context);
    const at = programAt(command);
    const startsJava = names(command[at], JAVA);
    const reporter = command.find((word) => names(word, JAVA) && locate(word, cwd)) ?? 'java';
    const filesIn = (scratch: string): string[] =>
      ['jacoco.exec', 'classes', 'report.xml'].map((name) => path.join(scratch, name));
    return {
      instrument(scratch) {
        const [data, classes] = filesIn(scratch);
        // The agent saves each class that it sees, so nobody has to tell the report where the class files are.
        const scope = `includes=${options.includes ?? '*'},excludes=${JDK_CLASSES}`;
        const flag = `-javaagent:${agent}=destfile=${data},classdumpdir=${classes},${scope}`;
        return startsJava
          ? { command: command.toSpliced(at + 1, 0, flag) }
          : { env: { JAVA_TOOL_OPTIONS: `${process.env.JAVA_TOOL_OPTIONS ?? ''} "${flag}"` } };
      },
      ownStderr: (stderr) => stderr.replace(/^Picked up JAVA_TOOL_OPTIONS: .*jacocoagent\.jar.*\r?\n/gm, ''),
      async collect(scratch, signal) {
        const [data, classes, report] = filesIn(scratch);
        if (!existsSync(classes)) throw new InputError('no JVM loaded a class that JaCoCo measures');
        const tool = [reporter, ...QUICK_START, '-jar', cli];
        await runTool([...tool, 'report', data, '--classfiles', classes, '--xml', report, '--quiet'], cwd, signal);
        return [await loader.read(report)];
      },
    };
  },
};
