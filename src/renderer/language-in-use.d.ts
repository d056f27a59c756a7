/** The app answers this import with the user's language, so a page loads no other and has its words before it first draws. */
declare module 'language-in-use' {
  const language: import('../ui/i18n/languages/en.ts').Language;
  export default language;
}
