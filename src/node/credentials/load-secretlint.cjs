// `require` is the one way to load a module both late and synchronously, and only a CommonJS file has it.
module.exports = () => require('@secretlint/secretlint-rule-preset-recommend');
