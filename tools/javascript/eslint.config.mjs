// The rules for every JavaScript file, except the older files that tsconfig.json excludes.
import js from "@eslint/js";
import globals from "globals";

import tsconfig from "./tsconfig.json" with { type: "json" };

const olderFiles = tsconfig.exclude.map((path) => path.replace("../../", ""));

export default [
  { ignores: [...olderFiles, ".venv/", "_site/", "my-course/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
    rules: {
      complexity: ["error", 10],
      eqeqeq: "error",
      "no-nested-ternary": "error",
      "no-return-assign": ["error", "always"],
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
