import { styleText } from 'node:util';
import { revealInvisible } from '../../core/format';

/** The only escapes that reach the terminal are the style's own. */
export const styled = (style: 'bold' | 'dim' | 'inverse' | 'red' | 'green', text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, revealInvisible(text)) : revealInvisible(text);
