import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import test from 'node:test';
import { chromium } from 'playwright-core';
import { scratchFile, Trace, why } from './support/trace.js';

const server = createServer(async (request, response) => {
    const file = new URL(`..${new URL(request.url, 'http://localhost').pathname}`, import.meta.url);
    const body = await readFile(file).catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
        'content-type': file.href.endsWith('.html') ? 'text/html' : 'text/javascript',
    });
    response.end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const executablePath = process.env.PATH.split(path.delimiter)
    .map((it) => path.join(it, 'chromium'))
    .find(existsSync);
assert.ok(executablePath, 'chromium is not on the PATH');
const args = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
const browser = await chromium.launch({ executablePath, args });

async function open(query = '') {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/test/game/index.html${query}`);
    return page;
}

async function save(page) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save Trace').click()]);
    assert.equal(download.suggestedFilename(), 'trace.jsonl');
    const file = scratchFile();
    await download.saveAs(file);
    return new Trace(file);
}

await test('the button saves the game so far, with its input and errors', async () => {
    const page = await open();
    await page.waitForFunction(
        () => window.app.frame > 6 && window.app.root.findByName('Hero').script.hero.health < 100,
    );
    await page.keyboard.press('Space');
    await Promise.all([page.waitForEvent('pageerror'), page.evaluate(() => void Promise.reject(new Error('lost')))]);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const trace = await save(page);
    assert.match(why(trace.file, 'Alien', 5), /Shot#2 asked to destroy Alien in update of frame 5 \(scripts\.js:\d+\)/);
    assert.deepEqual(trace.writes('Hero', 'health'), [[95, 'Bomb.anonymous function', true]]);
    assert.deepEqual(trace.writes('Hero', 'position'), [[[0, 1, 0], 'Root.jump', true]]);
    assert.deepEqual(
        [trace.one({ call: 'jump' }).byEngine, trace.one({ call: 'jump' }).phase],
        ['the keyboard', 'events'],
    );
    assert.equal(trace.one({ kind: 'error' }).message, 'Error: lost');
    assert.deepEqual(trace.one({ kind: 'frame', frame: 3 }).idle.at(-1), 'render');
    assert.deepEqual(
        trace.all({ kind: 'call', frame: 3 }).filter((it) => it.object === 'Root'),
        [],
    );

    const later = await save(page);
    assert.ok(later.lines.length > trace.lines.length);
    assert.deepEqual(later.all({ call: 'aim' }), []);
    await page.evaluate(() => window.recording.stop());
    assert.equal(await page.locator('button').count(), 0);
    await page.close();
});

await test('a full buffer still gives the tree, the values and what is pending', async () => {
    const page = await open('?maxBytes=20000');
    await page.waitForFunction(() => window.app.root.findByName('Hero').script.hero.health < 100);
    const hurt = await page.evaluate(() => window.app.frame);
    await page.waitForFunction((frame) => window.app.frame > frame + 30, hurt);
    const trace = await save(page);
    const { frame } = trace.all({ kind: 'frame' })[0];
    assert.ok(frame > hurt);
    const { objects, pending } = trace.stateIn(frame);
    assert.deepEqual(Object.keys(objects), ['Root', 'Camera', 'Sun', 'Shot', 'Hero', 'Conveyor', 'Crate']);
    assert.match(pending.join(), /^setInterval 1000000 of Root at page\.js:\d+$/);
    assert.match(why(trace.file, 'Hero', frame + 1, '--value', 'score'), /score of Hero is 20/);
    assert.match(why(trace.file, 'Shot', frame + 1), /Shot is disabled/);
    await page.close();
});

await browser.close();
server.close();
