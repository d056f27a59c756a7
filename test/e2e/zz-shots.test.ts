import { test } from 'vitest';
import { scratchHome } from '../support/home.ts';
import { launch, working } from './launch.ts';
import { click, movePointer } from './desktop.ts';
const wait = (ms) => new Promise((r) => setTimeout(r, ms));
test('shots', async () => {
  const home = scratchHome();
  home.settings({island:'on'}); working(home).askToRun('ls');
  const app = await launch(home);
  const page = await app.page('island');
  page.on('console', (m) => console.log(m.text()));
  await page.evaluate(() => { for (const t of ['pointerdown','pointerup','click','pointerenter','pointerleave','focus','blur']) window.addEventListener(t, (e) => (!/enter|leave/.test(t) || e.target.className==='island') && console.log(Math.round(performance.now()), t, e.target.className, e.clientX, innerWidth), true); });
  for (let i=0;i<3;i++){
  movePointer({x:20,y:400,width:0,height:0});
  await wait(1000);
  const b = await app.window('island');
  if (i==2) {movePointer(b); await wait(600);}
  click(b); await wait(2000);
  console.log('=>', await app.window('popover'), app.traced('popover-requested').length);
  await app.inMain(({BrowserWindow})=>BrowserWindow.getAllWindows().find(w=>w.webContents.getURL().endsWith('popover'))?.webContents.executeJavaScript("bridge.send({type:'close-popover'})"));
  }
});
