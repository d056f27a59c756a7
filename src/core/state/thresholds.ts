export const DEFAULT_THRESHOLDS = {
  pollSeconds: 6,
  activeWindowSeconds: 18,
  stallAfterSeconds: 5 * 60,
  commandAllowanceSeconds: 30 * 60,
  stallCapSeconds: 15 * 60,
  needsYouCapSeconds: 20 * 60,
  attentionWindowSeconds: 30 * 60,
};

export type Thresholds = typeof DEFAULT_THRESHOLDS;
