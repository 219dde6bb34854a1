import js from "@eslint/js";

// The pages' scripts are joined into one module, so only the type checker can tell which names they share.
const rules = { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] };

export default [js.configs.recommended, { languageOptions: { sourceType: "script" }, rules }];
