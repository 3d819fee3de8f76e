// Scripts that do anything to anyone, from any callback.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import test from 'node:test';
import * as pc from 'playcanvas';
import { simulateClock } from './game/clock.js';
import { createApp } from './support/app.js';
import { scratchFile, Trace, why } from './support/trace.js';
import { record } from 'framewalk-playcanvas';

const browser = await import(new URL('../node_modules/framewalk-playcanvas/dist/browser.js', import.meta.url));
const frames = 40;

function play(seed, startRecording) {
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const pick = (list) => list[Math.floor(Math.random() * list.length)];
    const advance = simulateClock();
    const app = createApp();
    const recording = startRecording?.(app);
    const [entities, log, states] = [[], [], []];
    const adopt = (root) =>
        root.forEach((entity) => {
            entity.name = `e${entities.push(entity)}`;
            entity.once('destroy', () => {
                entity.isGone = true;
            });
        });
    const living = () => entities.filter((it) => !it.isGone);
    const spawn = (parent) => {
        const entity = new pc.Entity('new', app);
        adopt(entity);
        entity.addComponent('script').create('actor');
        parent.addChild(entity);
    };
    const moves = [
        (it) => it.translate(1, 0, 0),
        (it) => it.setLocalScale(1, pick([1, 2]), 1),
        (it) => {
            it.enabled = Math.random() < 0.7;
        },
        (it) => it.script && (it.script.enabled = Math.random() < 0.7),
        (it) => it.script?.actor && (it.script.actor.enabled = Math.random() < 0.7),
        (it) => it.script?.actor && it.script.actor.count++,
        (it) => it.script?.actor?.bag.push(app.frame),
        (it) => it.script?.actor && (it.script.actor[pick(['a', 'b'])] = app.frame),
        (it) => it.script?.actor?.fire('poke'),
        (it) => (it.light ? it.removeComponent('light') : it.addComponent('light')),
    ];
    const rebuilds = [
        (it) => living().length < 40 && spawn(it),
        (it) => living().length < 30 && [it.clone()].forEach((copy) => adopt(copy) ?? app.root.addChild(copy)),
        (it) => [pick(living())].forEach((to) => to === it || to.isDescendantOf(it) || it.reparent(to, pick([0, -1]))),
        (it) => Math.random() < 0.2 && it.remove(),
        (it) => it.children.length < 2 && living().length > 8 && it.destroy(),
        (it) => (it.script?.actor ? it.script.destroy('actor') : it.script?.create('actor')),
    ];
    let depth = 0;
    const act = (script, what, actions) => {
        log.push(`${app.frame} ${script.entity.name} ${what} ${script.count}`);
        if (depth++ < 2) {
            pick(actions)(pick(living()));
        }
        depth--;
    };
    class Actor extends pc.Script {
        count = 0;
        bag = [];
        initialize() {
            this.on('poke', () => act(this, 'poke', moves));
            this.on('state', () => log.push('state'));
            const timer = setTimeout(() => act(this, 'timer', [...moves, ...rebuilds]), pick([10, 200, 500]));
            this.on('destroy', () => Math.random() < 0.5 && clearTimeout(timer));
        }
        update() {
            act(this, 'update', [...moves, ...rebuilds]);
        }
    }
    pc.registerScript(Actor, 'actor', app);
    Array.from({ length: 12 }, () => spawn(app.root));
    app.start();
    for (let frame = 1; frame <= frames; frame++) {
        advance(20);
        app.update(0.02);
        states[frame] = Object.fromEntries(living().map((it) => [it.name, describe(it)]));
    }
    recording?.stop();
    return { log, states, recording };
}

function describe({ parent, enabled, localPosition, localScale, script, light }) {
    const actor = script?.actor;
    return [
        parent?.name.replace('Untitled', 'Root'),
        enabled,
        localPosition.toArray(),
        localScale.toArray(),
        !!light,
        script.enabled,
        actor && [actor._enabled, actor.count, [...actor.bag], actor.a, actor.b],
    ];
}

function told({ objects }) {
    return Object.fromEntries(
        Object.values(objects)
            .slice(1)
            .map(({ name, parent, components, ...it }) => {
                const [script, actor, light] = ['script', 'actor', 'light'].map((id) =>
                    components.find((part) => part.id === id),
                );
                const { count, bag, a, b } = actor?.fields ?? {};
                return [
                    name,
                    [
                        objects[parent]?.name,
                        it.enabled,
                        it.position,
                        it.scale,
                        !!light,
                        script.enabled,
                        actor && [actor.enabled, count, bag.list ?? bag, a, b],
                    ],
                ];
            }),
    );
}

const real = { random: Math.random, setTimeout, clearTimeout };
test.afterEach(() => {
    Math.random = real.random;
    Object.assign(globalThis, { setTimeout: real.setTimeout, clearTimeout: real.clearTimeout });
});

for (let seed = 1; seed <= Number(process.env.SEEDS ?? 6); seed++) {
    test(`game ${seed} plays the same when recorded, and its trace tells every frame as it was`, async () => {
        const file = scratchFile();
        const plain = play(seed);
        const recorded = play(seed, (app) => record(app, { file }));
        assert.deepEqual([recorded.log, recorded.states], [plain.log, plain.states]);
        const trace = new Trace(file);
        assert.equal(
            trace.all({ kind: 'call', call: 'update' }).length,
            plain.log.filter((it) => it.includes('update')).length,
        );
        assert.deepEqual(
            trace.all({ kind: 'values' }).filter((it) => !('by' in it) && !it.initial),
            [],
        );
        for (let frame = 1; frame <= frames; frame++) {
            assert.deepEqual(told(trace.stateIn(frame)), plain.states[frame], `frame ${frame}`);
        }

        // The browser's buffer, with no more of a browser than it needs.
        Object.assign(globalThis, {
            addEventListener() {},
            location: { href: new URL('x', `file://${process.cwd()}/`).href },
        });
        const maxBytes = trace.lines.reduce((sum, it) => sum + JSON.stringify(it).length, 0) / 2;
        const blob = play(seed, (app) => browser.record(app, { maxBytes })).recording.blob();
        writeFileSync(file, Buffer.from(await blob.arrayBuffer()));
        const tail = new Trace(file);
        const first = tail.all({ kind: 'frame' })[0].frame;
        assert.ok(first > 1 && blob.size < 1.2 * maxBytes, `${blob.size} of ${maxBytes} bytes from frame ${first}`);
        for (let frame = first + 1; frame <= frames; frame++) {
            assert.deepEqual(tail.stateIn(frame), trace.stateIn(frame), `frame ${frame}`);
        }
        assert.match(why(file, 'Root', frames), /Root is enabled/);
    });
}
