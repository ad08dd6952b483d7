import type { FileCoverage } from './coverage';
import { joinPath } from './paths';
import type { CoverageBuilder, CoverageReader } from './reader';
import { numberAttribute, textAttribute, visitXml } from './xml';

interface Method {
  /** Its class, without the package. */
  owner: string;
  sourceFile?: string;
  name: string;
  descriptor: string;
  line: number;
}

interface Package {
  name: string;
  sourceFiles: string[];
  coveredMethods: Method[];
}

const lastStep = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Pester repeats the package's folder in the file's name. */
const pathOf = ({ name }: Package, sourceFile: string): string => joinPath(name, lastStep(sourceFile));

/** Methods wait for the end of their package, whose files are listed after its classes. */
function addMethods(from: Package, into: CoverageBuilder): void {
  for (const { owner, sourceFile, name, descriptor, line } of from.coveredMethods) {
    const outer = owner.split('$')[0];
    const source = sourceFile ?? from.sourceFiles.find((file) => file.startsWith(`${outer}.`)) ?? `${outer}.java`;
    into.file(pathOf(from, source)).addFunction({ line, name: `${owner}.${name}`, count: 1 }, descriptor);
  }
}

export const jacoco: CoverageReader = {
  title: 'JaCoCo',
  recognises: ({ xmlRoot }) => xmlRoot === 'report',

  read(report, into) {
    const { file } = report;
    into.hasFunctions = true;
    let current: Package = { name: '', sourceFiles: [], coveredMethods: [] };
    let inClass: Pick<Method, 'owner' | 'sourceFile'> = { owner: '' };
    let method: (Method & { depth: number }) | undefined;
    let covered: FileCoverage | undefined;
    visitXml(report, {
      element(element) {
        const { attributes, depth } = element;
        const name = (): string => textAttribute(element, 'name', file);
        if (method && depth <= method.depth) method = undefined;
        switch (element.name) {
          case 'package':
            addMethods(current, into);
            current = { name: attributes.name ?? '', sourceFiles: [], coveredMethods: [] };
            break;
          case 'class':
            inClass = { owner: lastStep(name()), sourceFile: attributes.sourcefilename };
            break;
          case 'method':
            method = {
              ...inClass,
              name: name(),
              descriptor: attributes.desc ?? '',
              line: Number(attributes.line) || 0,
              depth,
            };
            break;
          case 'counter':
            if (method && numberAttribute(element, 'covered', file) > 0) {
              current.coveredMethods.push(method);
              method = undefined;
            }
            break;
          case 'sourcefile':
            current.sourceFiles.push(name());
            covered = into.file(pathOf(current, name()));
            break;
          case 'line':
            // `ci` counts covered instructions, not runs.
            covered?.raiseLine(numberAttribute(element, 'nr', file), Number(attributes.ci) > 0 ? 1 : 0);
        }
      },
    });
    addMethods(current, into);
  },
};
