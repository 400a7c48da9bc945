// .ci/clients copies this folder and the plugin to where the tools are installed.
import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { process: "readonly", fetch: "readonly", AbortSignal: "readonly", AbortController: "readonly" } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-console": "error", "no-shadow": "error" },
  },
];
