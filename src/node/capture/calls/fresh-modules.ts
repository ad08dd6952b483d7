import Module, { createRequire, register } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';

interface Loader {
  _cache: Record<string, unknown>;
  prototype: { _compile(this: Module, text: string, file: string, ...more: unknown[]): unknown };
}

const MODULE_PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];

/** Node keeps an ES module for ever under its URL. This hook gives each a new URL for each call. */
const RENAMING_HOOK = `
  let calls;
  export const initialize = (shared) => void (calls = shared);
  export async function resolve(specifier, context, next) {
    const found = await next(specifier, context);
    if (!found.url.startsWith('file:') || found.url.includes('carial-call=')) return found;
    const url = new URL(found.url);
    url.search += (url.search && '&') + 'carial-call=' + Atomics.load(calls, 0);
    return { ...found, url: url.href };
  }`;

export const withoutCallNumber = (url: string): string => url.replace(/[?&]carial-call=\d+/, '');

/** Undefined if the text is no CommonJS module. */
export function compileCommonJs(text: string, file?: string): ReturnType<typeof vm.compileFunction> | undefined {
  try {
    return vm.compileFunction(text, MODULE_PARAMETERS, {
      filename: file,
      importModuleDynamically: vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER,
    } as vm.CompileFunctionOptions);
  } catch {
    return undefined;
  }
}

/** Has every module run again for each call, so that none keeps anything. CommonJS is compiled only once. */
export class FreshModules {
  private readonly loader = Module as unknown as Loader;
  private readonly preloaded = new Set(Object.keys(this.loader._cache));
  private readonly calls = new Int32Array(new SharedArrayBuffer(4));
  private hasHook = false;
  private keepsModule = false;

  constructor() {
    const compiled = new Map<string, { text: string; run: ReturnType<typeof compileCommonJs>; require: object }>();
    const { prototype } = this.loader;
    const byNode = prototype._compile;
    const compile = (text: string, file: string): NonNullable<ReturnType<typeof compiled.get>> => {
      if (compiled.get(file)?.text !== text) {
        if (/\bimport\s*\(/.test(text)) this.renameEsModules();
        compiled.set(file, { text, run: compileCommonJs(text, file), require: createRequire(file) });
        // No hook sees an ES module that is loaded by `require`.
        this.keepsModule ||= !compiled.get(file)!.run;
      }
      return compiled.get(file)!;
    };
    prototype._compile = function (text, file, ...more) {
      const { run, require } = compile(text, file);
      if (!run) return byNode.call(this, text, file, ...more);
      const ownRequire = Object.assign((id: string) => this.require(id), require);
      return run.call(this.exports, this.exports, ownRequire, this, file, path.dirname(file));
    };
  }

  /** The hook takes a thread and slows each import, so it waits until an ES module may be loaded. */
  renameEsModules(): void {
    if (this.hasHook) return;
    this.hasHook = true;
    register(`data:text/javascript,${encodeURIComponent(RENAMING_HOOK)}`, { data: this.calls });
  }

  /** Forgets all that the last call loaded. False if something cannot be forgotten. */
  forget(): boolean {
    Atomics.add(this.calls, 0, 1);
    const loaded = Object.keys(this.loader._cache).filter((file) => !this.preloaded.has(file));
    for (const file of loaded) delete this.loader._cache[file];
    return !this.keepsModule && !loaded.some((file) => file.endsWith('.node'));
  }
}
