export interface PlatformMessages {
  'program-missing': { program: string };
  'program-silent': { program: string };
  'program-failed': { program: string };
}
