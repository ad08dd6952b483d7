import { useEffect, useState } from 'preact/hooks';

/** The theme's colours, for what a style sheet cannot reach, such as a canvas. */
export interface Theme {
  text: string;
  background: string;
  grid: string;
  pass: string;
  fail: string;
  accent: string;
  notice: string;
  font: string;
}

export const faded = (colour: string, opacity: number): string => `rgb(from ${colour} r g b / ${opacity})`;

function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const [pass, fail, accent, notice] = ['pass', 'fail', 'accent', 'notice'].map((name) =>
    style.getPropertyValue(`--${name}`),
  );
  const { color: text, backgroundColor: background, fontFamily: font } = style;
  return { text, background, grid: faded(text, 0.15), pass, fail, accent, notice, font };
}

export function useTheme(): Theme {
  const [theme, setTheme] = useState(readTheme);
  useEffect(() => {
    // The editor rewrites the root's variables whenever the theme changes.
    const observer = new MutationObserver(() => setTheme(readTheme()));
    observer.observe(document.documentElement, { attributeFilter: ['style'] });
    return () => observer.disconnect();
  }, []);
  return theme;
}
