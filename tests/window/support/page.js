// The window, in a user's terms. Each action waits until it can be done.

import { Key, Origin } from 'selenium-webdriver';
import { becomes, eventually } from './wait.js';

export const labelled = (label) => `[aria-label="${label}"]`;

export const STRIP = `footer${labelled('Targets')}`;
export const DIALOG = 'dialog[open]';
export const EXPLAIN = labelled('Explain');

export class Page {
  constructor(driver, launchedAt) {
    this.driver = driver;
    this.launchedAt = launchedAt;
  }

  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  /** The first element that matches, and that reads `text` if that is given. */
  async #lookUp(selector, text = null) {
    const element = await this.run(
      (selector, text) =>
        [...document.querySelectorAll(selector)].find(
          (element) =>
            !element.disabled && (text === null || element.innerText.trim().split('\n')[0] === text),
        ),
      selector,
      text,
    );
    if (!element) throw new Error(`nothing matches ${selector} ${text ?? ''}`);
    return element;
  }

  find(selector, text) {
    return eventually(() => this.#lookUp(selector, text));
  }

  /** A notice that comes in above a button moves it, and WebDriver then clicks beside it without a word. */
  click(selector, text) {
    const watch = (element) => {
      window.unclicked = element.matches('button') ? element : null;
      element.addEventListener('click', () => (window.unclicked = null), { capture: true, once: true });
    };
    return eventually(async () => {
      const element = await this.#lookUp(selector, text);
      await this.run(watch, element);
      await element.click();
      if (await this.run(() => window.unclicked?.isConnected && !window.unclicked.disabled))
        throw new Error(`the click missed ${selector} ${text ?? ''}`);
    });
  }

  /** Formulas take their height as they come into sight, so what is far down a page moves for a moment. */
  scrollTo(selector, text) {
    const staysPut = async (element) => {
      element.scrollIntoView({ block: 'center' });
      const { top } = element.getBoundingClientRect();
      for (let frame = 0; frame < 5; frame += 1) await new Promise(requestAnimationFrame);
      return element.getBoundingClientRect().top === top;
    };
    return becomes(async () => this.run(staysPut, await this.#lookUp(selector, text)), true);
  }

  button(text, within = '') {
    return this.click(`${within} button`, text);
  }

  /** What each match reads, or holds if it is a field. */
  texts(selector) {
    return this.run(
      (selector) =>
        [...document.querySelectorAll(selector)].map((element) =>
          element.matches('input, textarea') ? element.value : element.innerText.replace(/\s+/g, ' ').trim(),
        ),
      selector,
    );
  }

  shows(selector, expected) {
    return becomes(async () => (await this.texts(selector))[0], expected);
  }

  lacks(selector) {
    return becomes(() => this.texts(selector), []);
  }

  /** Types into whatever has the focus. */
  type(...keys) {
    return this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  control(key) {
    return this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  }

  /** Types over what a field or a formula holds. */
  async replace(selector, ...keys) {
    await this.click(selector);
    await this.control('a');
    await this.type(...keys);
  }

  fill(label, text) {
    return this.replace(`:is(input, .cm-content)${labelled(label)}`, text, Key.ENTER);
  }

  /** A menu that opened before its options had come is closed, and opened again. */
  async pick(label, option) {
    await eventually(async () => {
      if ((await this.texts('[role=menu]')).length === 0) {
        await (await this.#lookUp(`button${labelled(label)}`)).click();
      }
      await this.#lookUp('[role=menu]');
      await this.#lookUp('[role=menuitem]', option).catch(async (error) => {
        await this.type(Key.ESCAPE);
        await this.lacks('[role=menu]');
        throw error;
      });
    });
    await this.click('[role=menuitem]', option);
  }

  async hover(selector) {
    await this.driver
      .actions()
      .move({ origin: await this.find(selector), duration: 0 })
      .perform();
  }

  /** Takes a slider by its thumb and moves it by `pixels`, in several steps, without letting go. */
  async hold(label, pixels) {
    const slider = await this.find(labelled(`${label} slider`));
    const x = await this.run((input) => {
      const THUMB = 14;
      const share = (input.value - input.min) / (input.max - input.min);
      return Math.round((share - 0.5) * (input.offsetWidth - THUMB));
    }, slider);
    const drag = this.driver.actions().move({ origin: slider, x, duration: 0 }).press();
    for (let step = 0; step < 4; step += 1) drag.move({ origin: Origin.POINTER, x: pixels / 4, duration: 0 });
    await drag.perform();
  }

  letGo() {
    return this.driver.actions().release().perform();
  }

  /** Opens a page from the sidebar. */
  async open(name) {
    await eventually(async () => {
      await this.#lookUp(`nav ${labelled(name)}`).catch(async (error) => {
        await this.run(() => document.querySelector('nav .folder [aria-expanded=false]')?.click());
        throw error;
      });
    });
    await this.click(`nav ${labelled(name)}`);
    await this.find(`nav ${labelled(name)}[aria-current]`);
  }

  /** The labels of the stored steps, newest first. */
  history() {
    return this.texts(`${labelled('History')} li .grow`);
  }

  /** The selector of a cell in sight, by its row's first cell and its column's heading. */
  cell(key, heading) {
    return eventually(async () => {
      const { row, column } = await this.run(
        (key, heading) => {
          const reading = (selector, text) =>
            [...document.querySelectorAll(selector)].find((element) => element.textContent === text);
          return {
            row: reading('.rgCell[data-column="0"]', key)?.dataset.row,
            column: reading('.heading-text', heading)?.closest('[data-column]').dataset.column,
          };
        },
        key,
        heading,
      );
      if (row == null || column == null) throw new Error(`no cell is in sight at ${key}, ${heading}`);
      return `.rgCell[data-row="${row}"][data-column="${column}"]`;
    });
  }

  cellShows(key, heading, expected) {
    return becomes(async () => (await this.texts(await this.cell(key, heading)))[0], expected);
  }

  async typeInCell(key, heading, ...keys) {
    await this.click(await this.cell(key, heading));
    await this.type(...keys);
  }
}
