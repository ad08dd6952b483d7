import type { FileCoverage } from './coverage';
import type { CoverageReader } from './reader';
import { numberAttribute, textAttribute, visitXml, type XmlElement } from './xml';

/** OpenClover's conditions have no count, only one for each outcome. Where there is a count, those two mean arms. */
function countOf(row: XmlElement, file: string): number {
  if (row.attributes.count !== undefined || row.attributes.type !== 'cond') return numberAttribute(row, 'count', file);
  return numberAttribute(row, 'truecount', file) + numberAttribute(row, 'falsecount', file);
}

export const clover: CoverageReader = {
  title: 'Clover',
  recognises: ({ xmlRoot, text }) => xmlRoot === 'coverage' && /<(test)?project[\s/>]/.test(text.slice(0, 1 << 16)),

  read(report, into) {
    const { file } = report;
    let covered: FileCoverage | undefined;
    visitXml(report, {
      element(element) {
        const { attributes } = element;
        if (element.name === 'file') covered = into.file(attributes.path ?? textAttribute(element, 'name', file));
        if (element.name !== 'line') return;
        const line = numberAttribute(element, 'num', file);
        const count = countOf(element, file);
        covered?.raiseLine(line, count);
        if (attributes.type !== 'method') return;
        into.hasFunctions = true;
        covered?.addFunction({ line, name: attributes.signature ?? attributes.name ?? '(anonymous)', count });
      },
    });
  },
};
