// The least that an Electron tray app can be. It logs as the product does when its icon is set.
const { app, nativeImage, Tray } = require('electron');

app.whenReady().then(() => {
  globalThis.tray = new Tray(nativeImage.createFromBitmap(Buffer.alloc(24 * 24 * 4, 200), { width: 24, height: 24 }));
  console.error(`EMPTY ${process.pid}: icon-set ${Date.now()}`);
});
