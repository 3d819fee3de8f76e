// Each case runs unrecorded, to show what the engine does, and then recorded: the game and the trace must both agree.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Stage } from './support/stage.js';
import { why } from './support/trace.js';

/** A, B and C are siblings, and C has the child D. `act` runs in B's update of frame 1. */
function play(isRecorded, act, prepare) {
    const stage = isRecorded ? new Stage().record() : new Stage();
    const log = [];
    const note = (script, what) => log.push([stage.app.frame, `${script.entity.name}.${what}`]);
    const methods = {
        initialize() {
            note(this, 'initialize');
            ['enable', 'disable', 'destroy'].forEach((event) => this.on(event, () => note(this, event)));
            this.entity.on('destroy', () => note(this, 'destroy'));
            this.app.on('ping', () => note(this, 'ping'));
        },
        postInitialize() {
            note(this, 'postInitialize');
        },
        update() {
            note(this, 'update');
            if (this.entity.name === 'B' && this.app.frame === 1) {
                act?.(scene);
            }
        },
    };
    const scene = {
        stage,
        root: stage.app.root,
        make: (name, more) => stage.make(name, { ...methods, ...more }),
        note,
    };
    const top = (scene.top = stage.make('Top'));
    ['A', 'B', 'C', 'D'].forEach((name) => (scene.C ?? top).addChild((scene[name] = scene.make(name))));
    prepare?.(scene);
    stage.app.root.addChild(top);
    stage.run(2);
    return { log, trace: isRecorded && stage.stop() };
}

function check({ act, prepare, frames }) {
    const plain = play(false, act, prepare);
    const { log, trace } = play(true, act, prepare);
    for (const [frame, calls] of Object.entries(frames)) {
        assert.equal(
            plain.log
                .filter((it) => it[0] === Number(frame))
                .map((it) => it[1])
                .join(' '),
            calls,
        );
    }
    assert.deepEqual(log, plain.log);
    const calls = trace.all({ kind: 'call' }).filter((it) => it.object !== 'Root');
    assert.deepEqual(
        calls.map((it) => [it.frame, `${it.object.replace(/#.*/, '')}.${it.event ?? it.call}`]),
        log,
    );
    return trace;
}

const all = 'A.update B.update C.update D.update';

test('all scripts are initialized, parent first, before any gets postInitialize', () => {
    const each = (method) => ['A', 'B', 'C', 'D'].map((name) => `${name}.${method}`).join(' ');
    check({ frames: { 0: `${each('initialize')} ${each('postInitialize')}`, 1: all } });
});

test('callOrder: scripts run in the order in which their components were made, whatever the hierarchy', () => {
    const trace = check({ act: ({ C, top }) => C.reparent(top, 0), frames: { 1: all, 2: all } });
    assert.equal(trace.one({ transition: 'reparented' }).before, 'A');
    assert.match(why(trace.file, 'C', 2), /call 3 of 4; scripts run in the order in which their script components/);
});

test('a spawn is initialized inside addChild, and updated last in the same pass', () => {
    const trace = check({
        act: ({ make, top }) => top.insertChild(make('E'), 0),
        frames: { 1: 'A.update B.update E.initialize E.postInitialize C.update D.update E.update' },
    });
    const initialize = trace.one({ call: 'initialize', object: 'E#1' });
    assert.equal(trace.records[initialize.inside].object, 'B');
    assert.match(trace.code(trace.records[initialize.cause]), /top\.insertChild/);
    assert.equal(trace.lines[0].rules.spawnWaits, undefined);
});

test('disabledAtOnce and childrenInheritEnabled: the events come inside the setter, parent first', () => {
    const trace = check({
        act: ({ C }) => {
            C.enabled = false;
        },
        frames: { 1: 'A.update B.update C.disable D.disable', 2: 'A.update B.update' },
    });
    assert.equal(trace.lines[0].childrenInheritEnabled, true);
    assert.match(why(trace.file, 'D', 1), /no update in frame 1: it was disabled before its turn\. B asked/);
    assert.match(why(trace.file, 'D', 2), /its ancestor C is disabled\. B asked .* \(.*lifecycle\.test\.js:\d+\)/);
});

test('a first enable initializes at once, and only a turn that is still to come is taken', () => {
    const trace = check({
        prepare: ({ A, D }) => {
            A.enabled = D.enabled = false;
        },
        act: ({ A, D }) => {
            A.enabled = D.enabled = true;
        },
        frames: { 1: 'B.update D.initialize D.postInitialize A.initialize A.postInitialize C.update D.update', 2: all },
    });
    assert.equal(trace.lines[0].rules.resumedWaits, undefined);
    assert.match(why(trace.file, 'A', 1), /A got no update in frame 1: .*disabled/);
});

test('destroy acts at once: scripts parent first, and the entities children first', () => {
    const trace = check({
        act: ({ C }) => C.destroy(),
        frames: { 1: 'A.update B.update C.disable C.destroy D.disable D.destroy D.destroy C.destroy' },
    });
    assert.deepEqual(
        trace.all({ transition: 'destroyed' }).map((it) => it.object),
        ['D', 'C'],
    );
    assert.equal(trace.all({ frame: 1, kind: 'request' }).length, 1);
    assert.match(why(trace.file, 'D', 1), /D got no update in frame 1: it was destroyed/);
});

test('a detached entity is not disabled, and its updates go on', () => {
    const trace = check({ act: ({ C, top }) => top.removeChild(C), frames: { 1: all, 2: all } });
    assert.equal(trace.one({ transition: 'reparented' }).parent, undefined);
    assert.match(why(trace.file, 'C', 2), /C is enabled/);
});

test('events are synchronous, in the order of subscription', () => {
    check({
        prepare: ({ C, top }) => C.reparent(top, 0),
        act: ({ stage }) => stage.app.fire('ping'),
        frames: { 1: 'A.update B.update C.ping D.ping A.ping B.ping C.update D.update' },
    });
});

test('scriptDisabled and componentDisabled: these act at once, and spare the children', () => {
    const frames = { 1: 'A.update B.update C.disable D.update', 2: 'A.update B.update D.update' };
    const script = check({
        act: ({ C }) => {
            C.main.enabled = false;
        },
        frames,
    });
    assert.match(why(script.file, 'C', 2), /got no update in frame 2: the script is disabled\. B asked/);
    const component = check({
        act: ({ C }) => {
            C.script.enabled = false;
        },
        frames,
    });
    assert.match(why(component.file, 'C', 2), /got no update in frame 2: its script component is disabled\. B asked/);
});

test('a script that is created in a disabled component is not called', () => {
    const trace = check({
        prepare({ stage, top, make }) {
            top.addChild(stage.make('E'));
            top.findByName('E').addComponent('script', { enabled: false });
            stage.type = make('Spare').main.constructor;
        },
        act: ({ stage, top }) => top.findByName('E').script.create(stage.type),
        frames: { 1: all, 2: all },
    });
    const answer = why(trace.file, 'E', 2);
    assert.match(answer, /got no update in frame 2: its script component is disabled/);
    assert.doesNotMatch(answer, /postUpdate/);
});

test('a script that is destroyed gets no more calls', () => {
    const trace = check({
        act: ({ C }) => C.script.destroy(C.main.constructor),
        frames: { 1: 'A.update B.update C.disable C.destroy D.update' },
    });
    assert.equal(trace.records[trace.one({ note: 'componentRemoved' }).cause].request, 'destroyScript');
});

test('noCallback: a script without the method is not called, and postUpdate follows all updates', () => {
    const trace = check({
        prepare({ make, top, note }) {
            top.insertChild(
                make('E', {
                    update: undefined,
                    postUpdate() {
                        note(this, 'postUpdate');
                    },
                }),
                0,
            );
        },
        frames: { 1: `${all} E.postUpdate` },
    });
    assert.match(why(trace.file, 'E', 1), /got no update in frame 1: it has no script with that method/);
});

test('every rule of the profile has a case above', () => {
    assert.deepEqual(Object.keys(play(true).trace.lines[0].rules), ['disabledAtOnce', 'noCallback', 'callOrder']);
});
