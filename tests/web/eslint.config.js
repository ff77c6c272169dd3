// tools/lint runs ESLint with this from the top of the checkout.
import js from '@eslint/js';
import globals from 'globals';

const makesMarkup = 'Make elements with dom.js, so that text stays text.';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
  {
    files: ['tools/web/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: makesMarkup,
        })),
      ],
    },
  },
];
