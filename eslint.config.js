// Holds the page's script to Chromium 76, the oldest that shows the TV view: its syntax, and what it asks of the
// browser. The `lib` of tsconfig.json holds the language's own functions.

import compat from "eslint-plugin-compat";

const recommended = compat.configs["flat/recommended"];

export default [
  { ignores: ["*", "!p2p_fish"] },
  {
    ...recommended,
    // Of ES2020's syntax, it has all but `?.` and `??`.
    languageOptions: { ecmaVersion: 2020 },
    rules: {
      ...recommended.rules,
      "no-restricted-syntax": ["error", "ChainExpression", "LogicalExpression[operator='??']"],
    },
    // The connection asks for compressed messages only where the browser can unpack them.
    settings: { browsers: ["chrome 76", "safari 16.4", "firefox 121"], polyfills: ["DecompressionStream"] },
  },
  { files: ["**/boot.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
