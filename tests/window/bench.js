// Times the real window: a slider's step to the redrawn chart, and launch to a usable start screen.

import { binary, User } from './support/launch.js';
import { labelled } from './support/page.js';
import { add } from './support/projects.js';
import { report, summary } from './support/timing.js';

const STEPS = 100;
const LAUNCHES = 10;

/** In the page. Each time runs from the input until the frame that shows its answer has been painted. */
async function timeSteps(slider, steps, done) {
  const painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        // A message posted from a frame's callback is delivered after that frame's painting.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(null);
      }),
    );

  function step(index) {
    const redrawn = new Promise((resolve) => {
      const observer = new MutationObserver(() => (observer.disconnect(), resolve()));
      observer.observe(document.querySelector('figure .picture'), { childList: true });
    });
    if (index % 40 < 20) slider.stepUp();
    else slider.stepDown();
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    return redrawn;
  }

  const emptyCommand = () =>
    window.__TAURI_INTERNALS__.invoke('call', { command: 'set_locale', args: { decimal: 'point' } });

  const times = [];
  for (let index = 0; index < steps; index += 1) {
    // A hand does not move in step with the frames.
    await new Promise((resolve) => setTimeout(resolve, 20 + ((index * 7) % 17)));
    const start = performance.now();
    await (slider ? step(index) : emptyCommand());
    await painted();
    times.push(performance.now() - start);
  }
  slider?.dispatchEvent(new Event('change', { bubbles: true }));
  done(times);
}

const user = new User({ program: binary('release') });
const results = {};
try {
  let page;
  const launches = [];
  for (let run = 0; run < LAUNCHES; run += 1) {
    page = await user.launch();
    await page.find('[data-sample]');
    const usableAt = await page.run(
      () => performance.timeOrigin + performance.getEntriesByName('usable')[0].startTime,
    );
    launches.push(usableAt - page.launchedAt);
  }
  results['launch to usable window'] = summary(launches, 1500);

  // The sample's targets are judged at each step, as in a real project.
  await page.click('[data-sample=starter]');
  await page.find('nav');
  await add(page, 'curve', 'bench');
  await page.pick('Preset', 'Power');
  await page.driver.manage().setTimeouts({ script: 300_000 });
  const time = async (slider) => page.driver.executeAsyncScript(timeSteps, slider, STEPS);

  for (const [levels, goal] of [
    [100, 33],
    [10_000, 100],
  ]) {
    await page.fill('Last level', String(levels));
    await page.find(`[data-level="${levels}"]`);
    results[`slider to chart, ${levels} levels`] = summary(
      await time(await page.find(labelled('Exponent slider'))),
      goal,
    );
  }
  results['baseline: empty command and a frame'] = summary(await time(null));
} finally {
  await user.leave();
}

report(user.program, results);
