/** VS Code's language ids, each with its file extensions. */
const EXTENSIONS: Record<string, string> = {
  c: 'c h',
  cpp: 'cc cpp cxx hpp',
  csharp: 'cs',
  css: 'css',
  diff: 'diff patch',
  go: 'go',
  html: 'html htm xhtml',
  ini: 'ini',
  java: 'java',
  javascript: 'js cjs mjs',
  javascriptreact: 'jsx',
  json: 'json geojson',
  jsonl: 'jsonl ndjson',
  latex: 'tex',
  less: 'less',
  markdown: 'md markdown',
  php: 'php',
  plaintext: 'txt text',
  python: 'py',
  ruby: 'rb',
  rust: 'rs',
  scss: 'scss',
  shellscript: 'sh bash',
  sql: 'sql',
  typescript: 'ts cts mts',
  typescriptreact: 'tsx',
  xml: 'xml rss atom svg xsl',
  yaml: 'yaml yml',
};

const LANGUAGES = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, all]) => all.split(' ').map((extension) => [extension, language])),
);

const OPENINGS: Record<string, RegExp> = {
  html: /^\s*<(!doctype html|(html|body|div|p|h[1-6]|ul|ol|table|pre|blockquote|article|section)[\s>])/i,
  xml: /^\s*<(\?xml|[a-z][\w:.-]*[\s>/])/i,
  json: /^\s*(\[\s*)*(\{\s*"|\[\s*")/,
};

/** The lower-case extension of a file's name, or '' if it has none. */
export const extensionOf = (name: string): string => /\.([a-z\d]{1,10})$/i.exec(name)?.[1].toLowerCase() ?? '';

/** By the extension, or failing that by how the text opens. */
export const languageOf = (extension: string, text: string): string | undefined =>
  LANGUAGES.get(extension) ?? Object.keys(OPENINGS).find((language) => OPENINGS[language].test(text.slice(0, 200)));
