declare function loadSecretlint(): unknown;
export = loadSecretlint;
