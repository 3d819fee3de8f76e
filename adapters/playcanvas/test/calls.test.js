import assert from 'node:assert/strict';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import * as pc from 'playcanvas';
import { Stage } from './support/stage.js';

test('a handler has its event, its sender and the line that fired it', () => {
    const stage = new Stage().record();
    const bell = stage.add('Bell');
    const ear = stage.add('Ear', {
        initialize() {
            bell.on('ring', this.hear, this);
        },
        hear(times) {
            this.heard = times;
        },
    });
    stage.add('Hand', {
        update() {
            bell.fire('ring', 2, ear);
            bell.fire('unheard');
        },
    });
    const trace = stage.run(1).stop();
    const call = trace.one({ call: 'hear' });
    assert.deepEqual([call.object, call.event, call.sender, call.other], ['Ear', 'ring', 'Bell', 'Ear']);
    assert.match(trace.code(call), /^hear\(times\)/);
    assert.match(trace.code(trace.records[call.cause]), /bell\.fire\('ring'/);
    assert.equal(trace.one({ event: 'unheard' }).request, 'fire');
});

test('handlers from before the recording are calls, and those of the engine are not', () => {
    const stage = new Stage();
    const bus = new pc.EventHandler();
    const entity = stage.add('Ear', {
        initialize() {
            bus.on('news', function hear() {}, this);
        },
    });
    ['render', 'camera', 'light', 'sprite', 'element', 'button'].forEach((type) => entity.addComponent(type));
    stage.app.on('update', function tick() {
        bus.fire('news');
        entity.reparent(stage.app.root);
        entity.enabled = false;
        entity.enabled = true;
    });
    stage.run(1).record().run(1).app.render();
    assert.deepEqual(
        stage
            .stop()
            .all({ kind: 'call' })
            .map((it) => `${it.frame} ${it.object}.${it.call}`),
        ['2 Root.tick', '2 Ear.hear'],
    );
});

test('off and once work from inside a handler', () => {
    const stage = new Stage().record();
    const heard = [];
    const first = () => heard.push('first') && stage.app.off('go', first).off('go', third);
    const third = () => heard.push('third');
    stage.app.on('go', first);
    stage.app.once('go', () => heard.push('second') && stage.app.fire('go'));
    stage.app.on('go', third);
    stage.app.fire('go').fire('go');
    assert.deepEqual(heard, ['first', 'second', 'third']);
    assert.equal(stage.stop().all({ kind: 'call', event: 'go' }).length, 3);
});

test('a timer is pending until it fires or is cleared', async () => {
    const stage = new Stage().record();
    const done = new Promise((resolve) =>
        stage.add(
            'Bomb',
            {
                initialize() {
                    clearTimeout(setTimeout(function never() {}, 1));
                    const ticking = setInterval(
                        function tick(script) {
                            if (++script.ticks === 2) {
                                clearInterval(Number(ticking));
                                setTimeout(function explode() {
                                    resolve();
                                }, 1);
                            }
                        },
                        1,
                        this,
                    );
                },
            },
            { ticks: 0 },
        ),
    );
    stage.run(1);
    await done;
    const trace = stage.run(1).stop();
    const interval = trace.one({ request: 'setInterval' });
    assert.deepEqual(
        trace.all({ call: 'tick' }).map((it) => [it.object, it.cause]),
        Array(2).fill(['Bomb', interval.seq]),
    );
    assert.deepEqual(
        trace.all({ note: 'requestEnded' }).map((it) => `${trace.records[it.of].event} ${it.outcome}`),
        ['never dropped', 'tick dropped', 'explode done'],
    );
    assert.deepEqual(
        [1, 2].map((frame) => trace.stateIn(frame).pending.length),
        [1, 0],
    );
});

test('a function that has waited for a timer goes on as its script, and any other as the root', async () => {
    const stage = new Stage().record();
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const waits = [];
    stage.add('Blinker', {
        initialize() {
            waits.push(this.blink());
        },
        async blink() {
            await wait(1);
            this.entity.enabled = false;
            await wait(1);
            this.entity.enabled = true;
            await sleep(1);
            this.done = true;
        },
    });
    stage.run(0);
    await Promise.all(waits);
    const trace = stage.run(1).stop();
    const timers = trace.all({ request: 'setTimeout' });
    const calls = ['disable', 'enable'].map((request) => trace.records[trace.one({ request }).by]);
    assert.deepEqual(
        calls.map((it) => [it.object, it.call, it.cause]),
        timers.map((timer) => ['Blinker', 'blink (resumed)', timer.seq]),
    );
    const last = trace.records[trace.changes('Blinker', 'done')[0].by];
    assert.deepEqual([last.object, last.call, last.cause], ['Root', 'blink', undefined]);
    assert.match(trace.code(last), /async blink/);
});

test('what follows the timer of a simulated clock is not taken for its doing', (t) => {
    const due = [];
    t.mock.method(globalThis, 'setTimeout', (run) => due.push(run));
    const stage = new Stage().record();
    const ball = stage.add('Ball', { initialize: () => setTimeout(() => {}) });
    stage.run(0);
    due.at(-1)();
    ball.enabled = false;
    const trace = stage.stop();
    const call = trace.records[trace.one({ request: 'disable' }).by];
    assert.deepEqual([call.object, call.cause, trace.all({ note: 'requestEnded' }).length], ['Root', undefined, 1]);
});

test('a timer may drive the game', async () => {
    const stage = new Stage().record();
    const ball = stage.add('Ball', {
        update() {
            this.entity.translate(1, 0, 0);
        },
    });
    stage.run(0);
    await new Promise((resolve) =>
        setTimeout(function loop() {
            stage.run(1);
            ball.translate(1, 0, 0);
            resolve();
        }),
    );
    await promisify(setTimeout)(1);
    const trace = stage.run(1).stop();
    assert.equal(trace.one({ call: 'update', frame: 1 }).inside, undefined);
    assert.deepEqual(
        trace.writes('Ball', 'position').map((it) => it[1]),
        ['Ball.update', 'Root.loop', 'Ball.update'],
    );
});

test('a script that is registered late is initialized, and a new class is swapped in', async () => {
    const stage = new Stage().record();
    const entity = stage.add('Late');
    entity.addComponent('script').create('late');
    pc.createScript('late', stage.app).extend({
        initialize() {
            this.version = 1;
        },
        postInitialize() {},
    });
    await sleep(5);
    pc.createScript('late', stage.app).extend({
        swap(old) {
            this.version = old.version + 1;
        },
        update() {},
    });
    await sleep(5);
    const trace = stage.run(1).stop();
    assert.deepEqual(
        trace.all({ kind: 'call', object: 'Late' }).map((it) => `${it.call} ${it.component}`),
        ['initialize 1', 'postInitialize 1', 'swap 2', 'update 2'],
    );
    assert.deepEqual(
        trace.writes('Late', 'version').map((it) => it.slice(0, 2)),
        [
            [1, 'Late.initialize'],
            [2, 'Late.swap'],
        ],
    );
    assert.equal(trace.one({ note: 'componentRemoved' }).component, 1);
});

test("a template's instance is one request, at the game's line", () => {
    const stage = new Stage().record();
    const node = (id, parent, children) => ({
        name: id,
        resource_id: id,
        parent,
        children,
        position: [0, 1, 0],
        rotation: [0, 0, 0],
        scale: [1, 1, 1],
        components: {},
    });
    const template = new pc.Template(stage.app, {
        entities: { Tank: node('Tank', null, ['Gun']), Gun: node('Gun', 'Tank', []) },
    });
    stage.add('Factory', {
        update() {
            this.entity.addChild(template.instantiate());
        },
    });
    const trace = stage.run(1).stop();
    const [request, ...rest] = trace.all({ frame: 1, kind: 'request' });
    assert.deepEqual(
        [request.request, request.prefab, rest.map((it) => it.request)],
        ['instantiate', 'Tank', ['addChild']],
    );
    assert.match(trace.code(request), /template\.instantiate/);
    const { objects } = trace.stateIn(1);
    assert.deepEqual(
        Object.entries(objects)
            .map(([id, it]) => `${it.parent}/${id}`)
            .slice(2),
        ['Factory/Tank#1', 'Tank#1/Gun#1'],
    );
});

test('prints and errors have their line, and an error cuts its frame short', (t) => {
    const printed = t.mock.method(console, 'warn', () => {});
    const stage = new Stage().record();
    stage.add('Parrot', {
        initialize() {
            this.on('poke', () => {
                throw new RangeError('ouch');
            });
        },
        update() {
            console.warn('%c%s has', 'color: red', 'Polly', { seeds: [1, 2, 3] }, this.entity);
            return this.app.frame === 1 && this.fire('poke');
        },
    });
    assert.throws(() => stage.run(1), /ouch/);
    const trace = stage.run(1).stop();
    assert.equal(printed.mock.calls.length, 2);
    assert.equal(trace.one({ kind: 'warning', frame: 1 }).message, 'Polly has {"seeds":[1,2,3]} Parrot');
    const error = trace.one({ kind: 'error' });
    assert.deepEqual([error.message, trace.records[error.by].event], ['RangeError: ouch', 'poke']);
    assert.match(trace.code(error), /throw new RangeError/);
    assert.deepEqual(
        trace.all({ kind: 'frame' }).map((it) => it.cutShort),
        [undefined, true, undefined],
    );
});

test("an entity on a model's bone is in the tree, and goes with it", () => {
    const stage = new Stage().record();
    const knight = stage.add('Knight');
    const hand = new pc.GraphNode('Hand');
    [hand, new pc.GraphNode('Foot')].forEach((bone) => knight.addChild(bone));
    stage.add('Sword', undefined, undefined, hand);
    stage.run(0);
    knight.enabled = false;
    stage.run(1);
    knight.destroy();
    const trace = stage.run(1).stop();
    assert.deepEqual(
        Object.entries(trace.stateIn(1).objects)
            .map(([id, it]) => `${it.parent}/${id} ${it.enabled}`)
            .slice(1),
        ['Root/Knight false', 'Knight/Hand false', 'Hand/Sword false'],
    );
    assert.deepEqual(Object.keys(trace.stateIn(2).objects), ['Root']);
});

test('a scene that is loaded during the game is recorded with its scripts', () => {
    const stage = new Stage().record();
    const Guard = pc.createScript('guard', stage.app);
    Guard.attributes.add('post', { type: 'entity' });
    Guard.extend({
        initialize() {
            this.post.translate(0, 1, 0);
        },
    });
    const node = (id, parent, children, components = {}) => ({
        name: id,
        resource_id: id,
        parent,
        children,
        components,
        position: [0, 0, 0],
        rotation: [0, 0, 0],
        scale: [1, 1, 1],
    });
    const script = { order: ['guard'], scripts: { guard: { enabled: true, attributes: { post: 'Gate' } } } };
    const entities = {
        Level: node('Level', null, ['Guard', 'Gate']),
        Guard: node('Guard', 'Level', [], { script }),
        Gate: node('Gate', 'Level', []),
    };
    stage.app.scenes.add('level', 'level.json');
    stage.app.scenes.find('level').data = { entities };
    stage.add('Menu', {
        update() {
            this.app.scenes.loadSceneHierarchy('level', () => {});
        },
    });
    const trace = stage.run(1).stop();
    assert.match(trace.code(trace.one({ request: 'new Entity', object: 'Level#1' })), /loadSceneHierarchy/);
    assert.deepEqual(trace.stateIn(1).objects['Guard#1'].components[0].fields, { post: { object: 'Gate#1' } });
    assert.deepEqual(trace.writes('Gate#1', 'position'), [[[0, 1, 0], 'Guard#1.initialize', true]]);
    assert.deepEqual(
        trace.all({ kind: 'request', frame: 1 }).map((it) => it.request),
        ['new Entity'],
    );
});
