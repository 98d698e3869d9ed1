// Paths are from the project's root, where ESLint must run.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "no-eval": "error", "no-shadow": "error" } },
  {
    files: ["docs/examples/web/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["**/*.mjs", "tests/web/javascript/*.js"], languageOptions: { globals: globals.node } },
];
