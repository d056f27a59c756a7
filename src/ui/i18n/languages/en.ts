import answers from '../en/answers.ts';
import app from '../en/app.ts';
import autoResume from '../en/auto-resume.ts';
import common from '../en/common.ts';
import jump from '../en/jump.ts';
import platform from '../en/platform.ts';
import remote from '../en/remote.ts';
import report from '../en/report.ts';
import sessions from '../en/sessions.ts';
import settings from '../en/settings.ts';
import type { Format } from '../format.ts';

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
