import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import test from 'node:test';
import { fileURLToPath } from 'node:url';
import { framewalk, scratchFile, Trace, why } from './support/trace.js';

const cwd = fileURLToPath(new URL('game', import.meta.url));
const scripts = readFileSync(`${cwd}/scripts.js`, 'utf8').split('\n');
const lineOf = (code) => `scripts.js:${scripts.findIndex((line) => line.includes(code)) + 1}`;

function play(...flags) {
    const file = scratchFile();
    return { file, ...spawnSync(process.execPath, ['main.js', file, ...flags], { cwd, encoding: 'utf8' }) };
}

function includes(text, part) {
    assert.ok(text.includes(part), `"${part}" is not in:\n${text}`);
}

const buggy = play();
const fixed = play('fixed');

test('why tells who destroyed the alien, and who tried again', () => {
    const answer = why(buggy.file, 'Alien', 5);
    for (const shot of ['Shot#1', 'Shot#2']) {
        includes(answer, `${shot} asked to destroy Alien in update of frame 5 (${lineOf('target.destroy')})`);
    }
    includes(why(buggy.file, 'Alien', 6), 'Alien got no update in frame 6: it was destroyed');
});

test('why --value tells who hurt the hero, and who keeps the crate from moving', () => {
    includes(
        why(buggy.file, 'Hero', 9, '--value', 'health'),
        `100 → 95: Bomb's Script bomb, in anonymous function of frame 8 (${lineOf('health -=')})`,
    );
    const [, last, before] = why(buggy.file, 'Crate', 9, '--value', 'position').split('\n');
    includes(last, `→ (-3, 0.25, 0): Crate's Script bobbing, in update of frame 9 (${lineOf('entity.setPosition')})`);
    includes(
        before,
        `→ (-2.875, 0, 0): Conveyor's Script conveyor, in update of frame 9 (${lineOf('load.translate')})`,
    );
});

test('diff finds two runs the same, and tells where the cures first show', () => {
    assert.equal(framewalk('diff', buggy.file, play().file).status, 0);
    const { status, stdout } = framewalk('diff', buggy.file, fixed.file);
    assert.equal(status, 3);
    assert.match(stdout, /differ in frame 1: position of "Crate"/);
});

test('analyze finds the three bugs, and none once they are cured', () => {
    const findingsOf = ({ file }) => JSON.parse(framewalk('analyze', file, '--format', 'json').stdout).findings;
    assert.deepEqual(
        findingsOf(buggy)
            .map((it) => it.code)
            .sort(),
        ['done-twice', 'lost-write', 'outlived-object'],
    );
    assert.deepEqual(findingsOf(fixed), []);
});

test('the game prints the same unrecorded', () => {
    const { stdout } = spawnSync(process.execPath, ['main.js', '-'], { cwd, encoding: 'utf8' });
    assert.deepEqual([stdout, buggy.stdout], Array(2).fill('score: 10\nscore: 20\n'));
});

test('a crash keeps its frame and its error', () => {
    const { file, status, stderr } = play('crash');
    assert.equal(status, 1);
    assert.match(stderr, /TypeError/);
    const trace = new Trace(file);
    assert.match(trace.code(trace.one({ kind: 'error', frame: 7 })), /findByName\('Alien'\)/);
    assert.equal(trace.lines.at(-1).message, 'the game ended with status 1');
    includes(framewalk('why', file, '--object', 'Root', '--frame', 7).stdout, 'TypeError');
});

test('an exit keeps the frame so far, and a kill the frames before it', () => {
    const exited = new Trace(play('exit').file);
    assert.equal(exited.all({ call: 'sabotage' }).length, 7);
    assert.equal(exited.lines.at(-1).message, 'the game ended with status 4');
    const { file, signal } = play('kill');
    assert.equal(signal, 'SIGKILL');
    includes(why(file, 'Hero', 6), 'Hero got update');
});

test("the engine's debug build gives the same lines", () => {
    const file = scratchFile();
    spawnSync(process.execPath, ['--conditions=development', 'main.js', file], { cwd });
    const linesOf = (it) =>
        new Trace(it).lines.filter((line) => line.frame > 0 && line.source).map((line) => line.source);
    assert.deepEqual(linesOf(file), linesOf(buggy.file));
});

test('a game in one file with the minified engine has the same calls and requests', () => {
    const read = (file) => readFileSync(new URL(file, import.meta.url), 'utf8');
    const files = ['support/app.js', 'game/clock.js', 'game/scripts.js', 'game/scene.js', 'game/main.js'];
    const bundle = fileURLToPath(new URL('bundle.js', import.meta.url));
    writeFileSync(
        bundle,
        `import { record } from 'framewalk-playcanvas';
        const pc = {};
        (function (exports, module) { ${read('../node_modules/playcanvas/build/playcanvas.min.js')}\n})(pc, {});
        const { Color, createScript, Entity, registerScript, Script, StandardMaterial } = pc;
        ${files
            .map(read)
            .join('')
            .replace(/^import .*|^export /gm, '')}`,
    );
    const file = scratchFile();
    assert.equal(spawnSync(process.execPath, [bundle, file], { encoding: 'utf8' }).stderr, '');
    const recordsOf = (it) =>
        new Trace(it).records
            .filter((record) => record.frame > 0)
            .map(({ kind, object, call, request }) => [kind, object, call, request]);
    assert.deepEqual(recordsOf(file), recordsOf(buggy.file));
    const trace = new Trace(file);
    assert.match(trace.code(trace.changes('Hero', 'health')[0]), /health -= this.damage/);
});
