import assert from 'node:assert/strict';
import test from 'node:test';
import * as pc from 'playcanvas';
import { Stage } from './support/stage.js';
import { why } from './support/trace.js';

/** In a large game the recorder cannot afford to compare all values after every call. */
function stageOf(size) {
    const stage = new Stage().record();
    for (let count = 0; size === 'large' && count < 100; count++) {
        stage.add('Extra', { update() {} });
    }
    return stage;
}

for (const size of ['small', 'large']) {
    test(`in a ${size} game, a write to another entity or script is its writer's`, () => {
        const stage = stageOf(size);
        const fields = { health: 9, bag: [], stats: { speed: 1 }, velocity: new pc.Vec3() };
        const victim = stage.add('Victim', { update() {} }, fields);
        victim.addComponent('light');
        stage.add('Thief', {
            update() {
                victim.main.health -= 2;
                victim.main.stunned = true;
                victim.main.bag.push('hole');
                victim.main.stats.speed = 0;
                victim.main.velocity.x = 4;
                victim.getLocalPosition().y = 7;
                victim.setLocalScale(2, 2, 2);
                victim.light.intensity = 3;
            },
        });
        const trace = stage.run(1).stop();
        const expected = {
            health: [7, true],
            stunned: [true],
            bag: [['hole']],
            stats: [{ speed: 0 }],
            velocity: [[4, 0, 0]],
            position: [[0, 7, 0]],
            scale: [[2, 2, 2], false],
            intensity: [3],
        };
        for (const [name, [value, relative]] of Object.entries(expected)) {
            assert.deepEqual(trace.writes('Victim', name), [[value, 'Thief.update', relative]], name);
        }
        for (const name of ['health', 'stunned', 'intensity']) {
            assert.match(trace.code(trace.changes('Victim', name)[0]), new RegExp(`^victim.*${name}`));
        }
    });

    test(`in a ${size} game, an object that two scripts hold changes in both`, () => {
        const stage = stageOf(size);
        const stats = { hits: 0 };
        stage.add('Board', { update() {} }, { all: { stats } });
        stage.add(
            'Gun',
            {
                update() {
                    this.stats.hits++;
                },
            },
            { stats },
        );
        const trace = stage.run(1).stop();
        assert.deepEqual(trace.writes('Board', 'all'), [[{ stats: { hits: 1 } }, 'Gun.update', undefined]]);
    });

    test(`in a ${size} game, a change through a kept reference is never blamed on the wrong code`, () => {
        const stage = stageOf(size);
        const stats = { hits: 0 };
        stage.add('Gun', {
            update() {
                stats.hits++;
            },
        });
        stage.add(
            'Board',
            {
                update() {
                    return this.stats.hits;
                },
            },
            { stats },
        );
        const trace = stage.run(2).stop();
        const writers = trace.writes('Board', 'stats').map((it) => it[1]);
        assert.deepEqual(writers, [size === 'small' ? 'Gun.update' : undefined, 'Gun.update']);
        assert.doesNotMatch(why(trace.file, 'Board', 1, '--value', 'stats.hits'), /engine/);
    });
}

test('a write is relative if its call has read the value', () => {
    const stage = new Stage().record();
    stage.add(
        'Ball',
        {
            update() {
                this.entity.setPosition(this.entity.getPosition().x + 1, 0, 0);
                this.entity.lookAt(5, 0, 0);
                this.count = this.count + 1;
            },
            postUpdate() {
                this.entity.setPosition(9, 0, 0);
                this.entity.rotateLocal(0, 90, 0);
                this.count = 0;
            },
        },
        { count: 0 },
    );
    const trace = stage.run(1).stop();
    const relatives = (name) => trace.writes('Ball', name).map((it) => it[2]);
    assert.deepEqual(['position', 'rotation', 'count'].map(relatives), [
        [true, false],
        [false, true],
        [true, false],
    ]);
});

test('what a call wrote before a nested one is its own', () => {
    const stage = new Stage().record();
    const door = stage.add('Door', {
        initialize() {
            this.on('knock', function open() {
                this.angle = 90;
            });
        },
    });
    stage.add('Guest', {
        update() {
            door.main.angle = 1;
            door.main.fire('knock');
            door.main.angle += 1;
        },
    });
    assert.deepEqual(
        stage
            .run(1)
            .stop()
            .writes('Door', 'angle')
            .map((it) => it.slice(0, 2)),
        [
            [1, 'Guest.update'],
            [90, 'Door.open'],
            [91, 'Guest.update'],
        ],
    );
});

test("a classic script's attributes begin as given, and a write still fires their events", () => {
    const stage = new Stage().record();
    const Lamp = pc.createScript('lamp', stage.app);
    Lamp.attributes.add('watts', { type: 'number', default: 40 });
    Lamp.prototype.initialize = function () {
        this.on('attr:watts', function dim(now, old) {
            this.drop = old - now;
        });
    };
    const original = stage.add('Lamp');
    original.addComponent('script').create('lamp', { attributes: { watts: 60 } });
    const lamp = original.clone();
    stage.add('Dimmer', {
        update() {
            lamp.script.lamp.watts /= 2;
        },
    });
    stage.app.root.addChild(lamp);
    const trace = stage.run(1).stop();
    assert.deepEqual(trace.stateIn(0).objects['Lamp#1'].components[0].fields, { watts: 60 });
    assert.deepEqual(trace.writes('Lamp#1', 'watts'), [[30, 'Dimmer.update', true]]);
    assert.deepEqual(trace.writes('Lamp#1', 'drop'), [[30, 'Lamp#1.dim', undefined]]);
    assert.match(trace.code(trace.changes('Lamp#1', 'watts')[0]), /watts \/= 2/);
    assert.equal(trace.all({ request: 'fire' }).length, 0);
});

test('any value can be held, and no getter is run', () => {
    const stage = new Stage().record();
    const cycle = {};
    cycle.self = cycle;
    const fields = {
        'nan': NaN,
        'none': null,
        'big': 1n,
        'three': [1, 2, 3],
        'tagged': { color: 'red' },
        'a/b~': 'é\n"',
        'map': new Map([['k', 1]]),
        'tint': new pc.Color(1, 0, 0),
        'root': stage.app.root,
        'material': new pc.StandardMaterial(),
        'lazy': {
            get value() {
                throw new Error('was read');
            },
        },
    };
    stage.add(
        'Höld er#',
        {
            update() {
                delete this.gone;
            },
        },
        { ...fields, cycle, gone: 1, long: new Array(1e5).fill(0) },
    );
    const trace = stage.run(1).stop();
    const { cycle: cut, long, ...held } = trace.stateIn(1).objects['Höld er'].components[0].fields;
    assert.deepEqual(held, {
        'nan': { number: 'nan' },
        'none': { opaque: 'null' },
        'big': { opaque: '1' },
        'three': { list: [1, 2, 3] },
        'tagged': { table: { color: 'red' } },
        'a/b~': 'é\n"',
        'map': [['k', 1]],
        'tint': { color: '#ff0000' },
        'root': { object: 'Root' },
        'material': { opaque: 'StandardMaterial' },
        'lazy': { value: { opaque: 'getter' } },
    });
    assert.deepEqual(cut.self.self.self.self, { opaque: 'Object' });
    assert.deepEqual(long.at(-1), { opaque: '99800 more' });
    assert.match(why(trace.file, 'Höld er', 1, '--value', 'nan'), /is nan/i);
});

test('a position that is no number gets one warning, with its line', () => {
    const stage = new Stage().record();
    stage.add('Ball', {
        update() {
            this.entity.translateLocal(this.speed, 0, 0);
        },
    });
    const trace = stage.run(3).stop();
    assert.match(trace.code(trace.one({ kind: 'warning' })), /translateLocal/);
    assert.match(why(trace.file, 'Ball', 1), /The position of Ball became \(NaN, NaN, NaN\)/);
});

test("rotations are given in Framewalk's order of axes", () => {
    const stage = new Stage().record();
    const turns = [
        [10, 20, 30],
        [170, -80, 45],
        [90, 40, 0],
        [-90, 0, 25],
        [0, 180, 0],
    ];
    const entities = turns.map((angles, at) => stage.add(`Top${at}`));
    entities.forEach((entity, at) => entity.setLocalEulerAngles(...turns[at]));
    const { objects } = stage.run(0).stop().stateIn(0);
    for (const entity of entities) {
        const [x, y, z] = objects[entity.name].rotation;
        const about = (axis, degrees) => new pc.Quat().setFromAxisAngle(axis, degrees);
        const turn = about(pc.Vec3.UP, y).mul(about(pc.Vec3.RIGHT, x)).mul(about(pc.Vec3.BACK, z));
        assert.ok(Math.abs(turn.dot(entity.getLocalRotation())) > 1 - 1e-9, entity.name);
    }
});
