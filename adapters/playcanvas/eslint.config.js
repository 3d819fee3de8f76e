import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
    { ignores: ['dist'] },
    js.configs.recommended,
    ...typescript.configs.strict.map((config) => ({ ...config, files: ['**/*.ts'] })),
    {
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
        rules: { 'max-len': ['error', 120], 'eqeqeq': 'error', 'curly': 'error', 'prefer-const': 'error' },
    },
    { files: ['src/**'], rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' } },
];
