import js from "@eslint/js";

// tsc knows the browser's globals, and reports undefined names.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
