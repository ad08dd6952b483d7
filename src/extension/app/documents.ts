import path from 'node:path';
import * as vscode from 'vscode';
import type { ContentView, Side } from '../../protocol/types';
import type { Corpora } from './corpora';
import type { OpenCorpus } from './open-corpus';

const SCHEME = 'carial';
/** Content that is in no corpus is held in memory, for this many documents. */
const MOST_HELD = 20;

/** One side of an execution, or content from elsewhere, such as a check's output. */
type DocumentSource = { corpus: OpenCorpus; id: string; side: Side } | { name: string; content: ContentView };

type Address = { folder: string; id: string; side: Side } | { held: string };

const uriOf = (name: string, address: Address): vscode.Uri =>
  vscode.Uri.from({ scheme: SCHEME, path: `/${name.replace(/^\/+/, '')}`, query: JSON.stringify(address) });

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

/** Shows inputs and outputs in real editors, read-only. */
export class Documents implements vscode.Disposable {
  private readonly held = new Map<string, Uint8Array>();
  private readonly registration: vscode.Disposable;

  constructor(private readonly corpora: Corpora) {
    const files: vscode.FileSystemProvider = {
      onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
      watch: () => vscode.Disposable.from(),
      readFile: (uri) => this.read(uri),
      // Always new, so that the editor reads it again after another capture.
      stat: async (uri) => ({
        type: vscode.FileType.File,
        ctime: 0,
        mtime: Date.now(),
        size: (await this.read(uri)).length,
      }),
      readDirectory: () => [],
      createDirectory: refuse,
      writeFile: refuse,
      delete: refuse,
      rename: refuse,
    };
    const options = { isCaseSensitive: true, isReadonly: true };
    this.registration = vscode.workspace.registerFileSystemProvider(SCHEME, files, options);
  }

  async show(source: DocumentSource, options?: vscode.TextDocumentShowOptions): Promise<void> {
    await vscode.commands.executeCommand('vscode.open', await this.prepare(source), options);
  }

  async diff(left: DocumentSource, right: DocumentSource, title: string): Promise<void> {
    await vscode.commands.executeCommand('vscode.diff', await this.prepare(left), await this.prepare(right), title);
  }

  dispose(): void {
    this.registration.dispose();
  }

  private async prepare(source: DocumentSource): Promise<vscode.Uri> {
    const { uri, language } = 'corpus' in source ? await this.locate(source) : this.hold(source);
    if (language && (await vscode.languages.getLanguages()).includes(language)) {
      // Binary and very large content is refused as a text document, and opens all the same.
      const document = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
      if (document) await vscode.languages.setTextDocumentLanguage(document, language);
    }
    return uri;
  }

  private async locate({ corpus, id, side }: Extract<DocumentSource, { id: string }>): Promise<Located> {
    const { language, file } = await corpus.engine.call('content', { id, side });
    return { uri: uriOf(`${id}.${side}${path.extname(file ?? '')}`, { folder: corpus.folder, id, side }), language };
  }

  private hold({ name, content }: Extract<DocumentSource, { name: string }>): Located {
    const held = crypto.randomUUID();
    this.held.set(held, content.kind === 'text' ? Buffer.from(content.text) : Buffer.from(content.base64, 'base64'));
    if (this.held.size > MOST_HELD) this.held.delete([...this.held.keys()][0]);
    const extension = content.kind === 'image' ? `.${path.posix.basename(content.mediaType)}` : '';
    return { uri: uriOf(name + extension, { held }), language: content.language };
  }

  private async read(uri: vscode.Uri): Promise<Uint8Array> {
    // The editor also asks for neighbours, such as a parent folder or a settings file.
    if (!uri.query) throw vscode.FileSystemError.FileNotFound(uri);
    const address = JSON.parse(uri.query) as Address;
    const bytes =
      'held' in address
        ? this.held.get(address.held)
        : (await (await this.corpora.at(address.folder))?.engine.call('content', address))?.bytes;
    if (!bytes) throw vscode.FileSystemError.FileNotFound(uri);
    return bytes;
  }
}

interface Located {
  uri: vscode.Uri;
  language?: string;
}
