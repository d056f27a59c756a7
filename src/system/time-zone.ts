/** Node reads the system's time zone once, and again only when `TZ` is written. */
export function rereadTimeZone(): void {
  if (process.env.TZ === undefined) delete process.env.TZ;
}
