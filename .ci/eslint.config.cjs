// .ci/run installs these packages, outside the source.
const installed = require("node:module").createRequire(`${__dirname}/../target/js/`);

const tooNew = "Safari 14 lacks it.";

module.exports = [
  installed("@eslint/js").configs.recommended,
  {
    languageOptions: {
      // Later syntax would stop the whole script in Safari 14.
      ecmaVersion: 2021,
      sourceType: "script",
      // The scripts are served as one file. Any other name that they share needs a `global` comment.
      globals: { ...installed("globals").browser, fetchPage: "readonly" },
    },
    rules: {
      eqeqeq: "error",
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", { name: "structuredClone", message: tooNew }],
      "no-restricted-properties": [
        "error",
        ...[["AbortSignal", "timeout"], ["AbortSignal", "any"], ["Object", "hasOwn"], ["Object", "groupBy"], ["crypto", "randomUUID"]]
          .map(([object, property]) => ({ object, property, message: tooNew })),
        ...["at", "findLast", "requestSubmit", "submitter", "toReversed", "toSorted"]
          .map((property) => ({ property, message: tooNew })),
      ],
    },
  },
];
