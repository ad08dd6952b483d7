import * as vscode from 'vscode';

/** The document of the page built from `webview/NAME/main.tsx`, which draws itself into the body. */
export function pageHtml(webview: vscode.Webview, pages: vscode.Uri, name: string): string {
  const nonce = crypto.randomUUID();
  const asset = (extension: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(pages, `${name}.${extension}`)).toString();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    // A sandboxed frame inherits this policy, and captured HTML must be shown with its own styles.
    `style-src ${webview.cspSource} 'unsafe-inline'`,
    `font-src ${webview.cspSource}`,
    'img-src data: blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  // @vscode-elements finds the icon font by the id of this link.
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>CARIAL ${name}</title>
    <link rel="stylesheet" id="vscode-codicon-stylesheet" href="${asset('css')}">
    <script defer nonce="${nonce}" src="${asset('js')}"></script>
  </head>
  <body></body>
</html>`;
}
