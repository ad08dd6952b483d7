import { createInterface, type Key } from 'node:readline';

/** Asks on standard error and reads standard input, be it a terminal or a pipe. Undefined means that input has ended. */
export class Prompter {
  private readonly reader = createInterface({
    input: process.stdin,
    output: process.stderr,
    terminal: process.stdin.isTTY === true,
  });
  private readonly lines = this.reader[Symbol.asyncIterator]();
  private wantsKey = false;

  constructor() {
    this.reader.on('SIGINT', () => this.close());
    // In a terminal, a single key needs no Enter.
    process.stdin.on('keypress', (_: string, key: Key) => {
      if (!this.wantsKey || key.ctrl || !this.reader.line) return;
      this.wantsKey = false;
      this.reader.write(null, { name: 'enter' });
    });
  }

  async line(prompt: string): Promise<string | undefined> {
    this.reader.setPrompt(prompt);
    if (process.stdin.isTTY) this.reader.prompt();
    else process.stderr.write(`${prompt}\n`);
    const { value, done } = await this.lines.next();
    return done ? undefined : value.trim();
  }

  async key(prompt: string): Promise<string | undefined> {
    this.wantsKey = true;
    const line = await this.line(prompt);
    this.wantsKey = false;
    return line?.slice(0, 1).toLowerCase();
  }

  close(): void {
    this.reader.close();
  }
}
