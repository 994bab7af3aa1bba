import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['library/native/declarations.ts'] },
  js.configs.recommended,
  { files: ['tests/*.js'], languageOptions: { globals: { process: false, URL: false } } },
  {
    files: ['**/*.ts', '**/*.mts'],
    extends: [typescript.configs.recommendedTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
);
