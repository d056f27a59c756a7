import type { Format } from '../format.ts';
import answers from './answers.ts';
import app from './app.ts';
import autoResume from './auto-resume.ts';
import common from './common.ts';
import jump from './jump.ts';
import platform from './platform.ts';
import remote from './remote.ts';
import report from './report.ts';
import sessions from './sessions.ts';
import settings from './settings.ts';

const PARTS = { answers, app, autoResume, common, jump, platform, remote, report, sessions, settings };

/** The same shape, with any text in place of the English. */
type Translated<Part> = Part extends string
  ? string
  : Part extends (...parameters: infer Parameters) => infer Result
    ? (...parameters: Parameters) => Translated<Result>
    : { [Key in keyof Part]: Translated<Part[Key]> };

/** Every sentence of the app. English gives the shape, which each other language must fill. */
export type Catalogue = { [Part in keyof typeof PARTS]: Translated<ReturnType<(typeof PARTS)[Part]>> };

export type Language = (format: Format) => Catalogue;

const english: Language = (format) =>
  Object.fromEntries(Object.entries(PARTS).map(([name, part]) => [name, part(format)])) as Catalogue;

export default english;
