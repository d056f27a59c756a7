import { join } from 'node:path';
import { until } from './app.ts';

/** At double scale a small screen would cut the windows short. */
export const showsWhole = (app) =>
  app.inMain(({ screen }) => {
    const display = { ...screen.getPrimaryDisplay(), workArea: { x: 0, y: 0, width: 1440, height: 900 } };
    screen.getDisplayNearestPoint = () => display;
  });

/** Waits until a window has the size of its content, or the most that the popover may have. */
export const fitted = (page) =>
  until(
    () =>
      page
        .locator('main')
        .evaluate(
          (part) => innerHeight === 720 || Math.abs(part.lastElementChild.offsetHeight - part.clientHeight) <= 1,
        ),
    'the window to fit',
  );

/** Leaves `light.png` and `dark.png` of the popover in a folder, and `island.png`. */
export async function takePictures(app, popover, folder) {
  const shoot = async (page, name) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await fitted(page);
    await until(() => page.getByRole('button', { name: 'Allow' }).isEnabled(), 'Allow to take input');
    await page.screenshot({ path: join(folder, `${name}.png`), omitBackground: true });
  };
  await popover.evaluate(() => window.bridge.send({ type: 'close-banner', key: 'gauges-hint' }));
  for (const theme of ['light', 'dark']) {
    await app.setTheme(theme, popover);
    await shoot(popover, theme);
  }
  const island = await app.page('island');
  await island.locator('.island').dispatchEvent('pointerenter');
  await island.locator('.row').first().waitFor();
  await shoot(island, 'island');
  await island.locator('.island').dispatchEvent('pointerleave');
}
