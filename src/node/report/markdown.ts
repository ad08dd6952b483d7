import { revealInvisible } from '../../core/base/format';
import { cellText, type Block } from '../../core/report/outline';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Also disarms GitHub's bare links, mentions, tables and mathematics. */
const escape = (text: string): string =>
  revealInvisible(text.replace(/[\n\t]/g, ' '))
    .trim()
    .replace(/[\\`*_[\]|#$@~]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?= )/gi, '\\$&')
    .replace(/[&<>]/g, (character) => ENTITIES[character]);

const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

function render(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${escape(block.text).replace(/^(\d+)\\\./, '$1.')}`;
    case 'paragraph':
      return `${block.label ? `**${escape(block.label)}:** ` : ''}${escape(block.text)}`;
    case 'code': {
      const longestRun = (block.text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
      const fence = '`'.repeat(longestRun + 1);
      return `${fence}\n${revealInvisible(block.text).replace(/\n$/, '')}\n${fence}`;
    }
    case 'table':
      return [
        row(block.columns.map(({ title }) => escape(title))),
        row(block.columns.map(({ numeric }) => (numeric ? '---:' : '---'))),
        ...block.rows.map((cells) => row(cells.map((cell) => escape(cellText(cell))))),
      ].join('\n');
  }
}

export const toMarkdown = (blocks: readonly Block[]): string => `${blocks.map(render).join('\n\n')}\n`;
