// Scenarios are set up from tables with unfamiliar column names, and no formula is typed.

import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DIALOG, labelled, STRIP } from './support/page.js';
import { create, find, offerFile, projectWithTable } from './support/projects.js';

const reading = (name) => `[data-reading=${name}] output`;
const tab = (page, label) => page.click('[role=tab]', label);

async function importAll(window, tables) {
  for (const [name, text] of Object.entries(tables)) {
    await offerFile(window, `${name}.csv`, text);
    await window.page.button('Import', DIALOG);
    await window.page.lacks(DIALOG);
  }
}

async function connect(page, picker, column) {
  await page.scrollTo(`button${labelled(picker)}`);
  await page.pick(picker, column);
  await page.shows(`button${labelled(picker)}`, column);
}

async function duel(t, beasts, tables) {
  const window = await projectWithTable(t, beasts);
  await importAll(window, tables);
  await find(window.page, 'New fight…');
  await create(window.page, 'duel', {
    'Table of Allies': 'tropa',
    'Table of Enemies': 'beasts',
    'HP of Allies': 'Vigor',
    'Attack of Allies': 'Golpe',
    'HP of Enemies': 'Carne',
    'Attack of Enemies': 'Garra',
  });
  return window.page;
}

test('each skill, effect, trigger and stat moves a fight by what it should', async (t) => {
  const page = await duel(t, 'id,Carne,Garra\nogre,200,5\n', { tropa: 'id,Vigor,Golpe\nknight,500,10\n' });
  const takes = async (seconds) => {
    await tab(page, 'Results');
    await page.shows(reading('time_to_kill'), `${seconds} s`);
  };
  const add = async (form, name, answers) => {
    await tab(page, 'Set-up');
    await page.button(`New ${form}…`);
    await create(page, name, answers);
  };
  await takes(20);

  // One blow of 40 stands for four of 10.
  await add('skill', 'Smash', { Power: 400, Cooldown: 99 });
  await takes(17);
  // A turn without a blow, for 3 pulses of 20.
  await add('skill', 'Venom', { Kind: 'DoT', 'Damage over time': 20, Cooldown: 99 });
  await takes(12);
  // 80 + 60, and 3 blows of 20.
  await add('effect', 'Fury', { 'Raises by': 100, Duration: 99, 'Comes with': 'knight' });
  await takes(5);
  // It takes 110 as the fight begins. Then come 20 from the venom, and 80.
  await add('trigger', 'Ambush', { When: 'It enters the fight', Amount: 110 });
  await takes(2);
  await page.shows(STRIP, /No problems$/);
});

test('a column that nothing reads is named, and counts after one click and after a rename', async (t) => {
  const page = await duel(t, 'id,Carne,Garra\nogre,200,5\n', {
    tropa: 'id,Vigor,Golpe,CritRate,Truques\nknight,500,10,100,picada\n',
    truques: 'id,Forca,Pausa\npicada,300,99\n',
  });
  await page.shows(reading('time_to_kill'), '20 s');
  await page.shows(STRIP, /1 warning$/);
  await page.shows(labelled('Warnings'), /^tropa\.CritRate: This looks like “Critical chance”/);
  await page.button('See Set-up');
  await page.button('Connect', labelled('Findings'));
  await page.shows(STRIP, /No problems$/);
  await connect(page, 'Skills of tropa', 'Truques');
  await page.shows(labelled('Findings'), /^truques\.picada It does nothing/);
  await connect(page, 'Power of truques', 'Forca');
  await connect(page, 'Cooldown of truques', 'Pausa');
  // One blow of 60, and 7 of 20.
  await tab(page, 'Results');
  await page.shows(reading('time_to_kill'), '8 s');

  await page.open('truques');
  await page.typeInCell('picada', 'Forca', '500', Key.ENTER);
  await page.typeInCell('picada', 'id', 'ferrao', Key.ENTER);
  await page.open('duel');
  await page.shows(reading('time_to_kill'), '6 s');
  await page.shows(STRIP, /No problems$/);
});

test('a zone’s rate, growth, gear and a drop each move a journey by what they should', async (t) => {
  const page = await duel(t, 'id,Carne,Garra,Saber,Bolsa\nrat,6000,0,1225,10\n', {
    tropa: 'id,Vigor,Golpe,Treino\nknight,90000000,20,0\n',
    terras: 'id,Desde,Caminho,Bonus\nprado,1,60,200\n',
    bazar: 'id,Gume,Preco\nespada,30,500\nlenda,80,99999\n',
  });
  await find(page, 'New journey…');
  await create(page, 'trip', {
    'XP of beasts': 'Saber',
    'Gold of beasts': 'Bolsa',
    'Table of zones': 'terras',
    'Opens at level of terras': 'Desde',
    'Seconds for each try of terras': 'Caminho',
    'Table of gear': 'bazar',
    'Price of bazar': 'Preco',
  });
  const takes = async (hours) => {
    await tab(page, 'Progress');
    await page.pick('Persona', 'Regular');
    await page.shows(reading('hours'), `${hours} h`);
    await tab(page, 'Set-up');
  };
  // Level 50 takes 122,500 XP: 100 fights of 300 + 60 s.
  await takes(10);

  // The 50th fight pays for the sword, and the other 50 take 120 + 60 s.
  await connect(page, 'Attack of bazar', 'Gume');
  await takes(7.5);
  await page.shows(labelled('Findings'), /Levels change no stat.*None of \d+ players bought lenda/);
  // 50 fights, with no sword.
  await connect(page, 'XP rate of terras', 'Bonus');
  await takes(5);
  // One fight of 360 s, and 49 of 60 + 60 s.
  await page.scrollTo('button', 'New drop…');
  await page.button('New drop…');
  await create(page, '', { Drop: 'lenda', Chance: 100 });
  await takes(1.73);

  // From level 2 on, one blow is enough: 360 s, and 49 fights of 1 + 60 s.
  await connect(page, 'Attack per level of tropa', 'Treino');
  await page.open('tropa');
  await page.typeInCell('knight', 'Treino', '6000', Key.ENTER);
  await page.open('trip');
  await takes(0.93);
  await page.shows(STRIP, /No problems$/);
});
