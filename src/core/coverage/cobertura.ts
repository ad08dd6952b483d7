import type { FileCoverage } from './coverage';
import { isAbsolute, joinPath } from './paths';
import { toNumber, type CoverageReader, type Sources } from './reader';
import { numberAttribute, textAttribute, visitXml } from './xml';

interface Method {
  depth: number;
  name: string;
  line: number;
  count: number;
}

/** A file name is relative to one of the sources, and the report does not say which. */
function locate(filename: string, folders: string[], sources: Sources): string {
  const paths = folders.map((folder) => joinPath(folder, filename));
  const plausible = paths.filter(isAbsolute);
  if (paths.length === 1 && plausible.length === 1) return plausible[0];
  return paths.find((path) => sources.exists(path)) ?? (plausible.length === 1 ? plausible[0] : filename);
}

export const cobertura: CoverageReader = {
  title: 'Cobertura',
  recognises: ({ xmlRoot }) => xmlRoot === 'coverage',

  read(report, into) {
    const { file } = report;
    const folders: string[] = [];
    let covered: FileCoverage | undefined;
    let className = '';
    let method: Method | undefined;
    const endMethod = (): void => {
      if (method) covered?.addFunction(method, className);
      method = undefined;
    };
    visitXml(report, {
      text: (parent, text) => void (parent === 'source' && folders.push(text.trim())),
      element(element) {
        const { name, attributes, depth } = element;
        if (method && depth <= method.depth) endMethod();
        if (name === 'line') {
          const line = numberAttribute(element, 'number', file);
          const hits = numberAttribute(element, 'hits', file);
          // A line is listed under its method and again under its class.
          covered?.raiseLine(line, hits);
          if (method) {
            method.line = Math.min(method.line || line, line);
            method.count = Math.max(method.count, hits);
          }
        } else if (name === 'class') {
          covered = into.file(locate(textAttribute(element, 'filename', file), folders, into.sources));
          className = attributes.name ?? '';
        } else if (name === 'method') {
          into.hasFunctions = true;
          const title = (attributes.name ?? '') + (attributes.signature ?? '');
          method = { depth, name: title, line: 0, count: toNumber(attributes.hits) || 0 };
        }
      },
    });
    endMethod();
  },
};
