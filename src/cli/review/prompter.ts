import { createInterface, type Key } from 'node:readline';

/** Asks on standard error and reads standard input, be it a terminal or a pipe. Undefined means that input has ended. */
export class Prompter {
  private readonly reader = createInterface({
    input: process.stdin,
    output: process.stderr,
    terminal: process.stdin.isTTY === true,
    // The up arrow would repeat the last key, and so give a verdict.
    historySize: 0,
  });
  private readonly lines = this.reader[Symbol.asyncIterator]();
  private wantsKey = false;
  private isClosed = false;

  constructor() {
    this.reader.on('SIGINT', () => this.close()).on('close', () => (this.isClosed = true));
    // Left to itself, readline does not read again after Ctrl+Z.
    this.reader.on('SIGTSTP', () => {
      process.stdin.setRawMode(false);
      process.kill(process.pid, 'SIGTSTP');
    });
    process.on('SIGCONT', () => {
      if (this.isClosed || !process.stdin.isTTY) return;
      process.stdin.setRawMode(true);
      this.reader.prompt(true);
    });
    // In a terminal, a single key needs no Enter.
    process.stdin.on('keypress', (_: string, key: Key) => {
      if (!this.wantsKey || key.ctrl || !this.reader.line) return;
      this.wantsKey = false;
      this.reader.write(null, { name: 'enter' });
    });
  }

  async line(prompt: string): Promise<string | undefined> {
    this.reader.setPrompt(prompt);
    if (!process.stdin.isTTY) process.stderr.write(`${prompt}\n`);
    else if (this.isClosed) return undefined;
    else this.reader.prompt();
    const { value, done } = await this.lines.next();
    return done ? undefined : value.trim();
  }

  async key(prompt: string): Promise<string | undefined> {
    // What was typed ahead was not meant for an execution that had yet to be shown.
    if (!this.isClosed && this.reader.line) this.reader.write(null, { ctrl: true, name: 'u' });
    this.wantsKey = true;
    const line = await this.line(prompt);
    this.wantsKey = false;
    // In a terminal, a longer line was pasted.
    if (process.stdin.isTTY && line && line.length > 1) return '';
    return line?.slice(0, 1).toLowerCase();
  }

  close(): void {
    this.reader.close();
  }
}
