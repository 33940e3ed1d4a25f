// For scripts/lint. The tests run in Node, and hand functions to a page.

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [js.configs.recommended, { languageOptions: { globals: { ...globals.node, ...globals.browser } } }];
