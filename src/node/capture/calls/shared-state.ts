import { createRequire } from 'node:module';
import { inspect } from 'node:util';

type Holder = Record<PropertyKey, unknown>;

const WATCHED_MODULES = ['buffer', 'child_process', 'events', 'fs', 'module', 'os', 'path', 'stream', 'url', 'util'];
/** To read these is to load them, which is slow or may warn. */
const LAZY_GLOBALS = /^(Headers|Request|Response|FormData|WebSocket|EventSource|\w+Event|\w+Storage|Storage)$/;
/** The console keeps counts, clocks and its indentation. */
const CONSOLE_WITH_MEMORY = ['count', 'group', 'groupCollapsed', 'time'] as const;

const isHolder = (value: unknown): value is Holder => typeof value === 'function' || Object(value) === value;

/** What modules share through the process: globals, built-in objects, Node's own modules, the environment and the folder. */
export class SharedState {
  private readonly watched: { holder: Holder; size: number; keys: PropertyKey[]; values: unknown[] }[] = [];
  private readonly globalKeys: Set<PropertyKey>;
  private readonly surroundings: string;
  private hasUsedConsole = false;

  constructor() {
    for (const name of CONSOLE_WITH_MEMORY) {
      const method = console[name];
      console[name] = (...parts: string[]): void => {
        this.hasUsedConsole = true;
        method(...parts);
      };
    }
    const global = globalThis as unknown as Holder;
    const names = Object.getOwnPropertyNames(global).filter((name) => !LAZY_GLOBALS.test(name));
    const roots = [...names.map((name) => global[name]), ...WATCHED_MODULES.map(createRequire(__filename))];
    const { _extensions: requireHooks } = createRequire(__filename)('module');
    const holders = [...roots, ...roots.filter(isHolder).map(({ prototype }) => prototype), requireHooks];
    for (const holder of new Set([...holders, inspect.defaultOptions, process.argv].filter(isHolder))) {
      const plain = (key: PropertyKey): boolean => 'value' in Object.getOwnPropertyDescriptor(holder, key)!;
      const all = Reflect.ownKeys(holder);
      const keys = holder === global ? names : all.filter(plain);
      this.watched.push({ holder, size: all.length, keys, values: keys.map((key) => holder[key]) });
    }
    for (const stream of [process.stdout, process.stderr] as unknown as Holder[]) {
      this.watched.push({ holder: stream, size: -1, keys: ['write'], values: [stream.write] });
    }
    this.globalKeys = new Set(Reflect.ownKeys(global));
    this.surroundings = surroundings();
  }

  /** Removes new globals, which many libraries define. False if anything else has changed. */
  restore(): boolean {
    for (const key of Reflect.ownKeys(globalThis))
      if (!this.globalKeys.has(key)) Reflect.deleteProperty(globalThis, key);
    for (const { holder, size, keys, values } of this.watched) {
      if (size >= 0 && Reflect.ownKeys(holder).length !== size) return false;
      for (let at = 0; at < keys.length; at++) if (!Object.is(holder[keys[at]], values[at])) return false;
    }
    return !this.hasUsedConsole && surroundings() === this.surroundings;
  }
}

function surroundings(): string {
  const listeners = process.eventNames().map((name) => [name, process.listenerCount(name)]);
  return JSON.stringify([process.cwd(), process.env, listeners]);
}
