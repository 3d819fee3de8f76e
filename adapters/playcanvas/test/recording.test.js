import assert from 'node:assert/strict';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { record } from 'framewalk-playcanvas';
import * as pc from 'playcanvas';
import { Stage } from './support/stage.js';
import { scratchFile, Trace } from './support/trace.js';

/** Every member of the engine's classes, and the globals that a recording hooks. */
function members() {
    const classes = Object.values(pc)
        .filter((it) => typeof it === 'function' && it.prototype)
        .map((it) => it.prototype);
    const described = classes.map((it) => [Object.getPrototypeOf(it), Object.getOwnPropertyDescriptors(it)]);
    return [described, setTimeout, clearInterval, console.log, process.listenerCount('exit')];
}

function counter(stage, name) {
    return stage.add(
        name,
        {
            initialize() {
                this.app.on('count', () =>
                    setTimeout(() => {
                        this.late = true;
                    }),
                );
            },
            update() {
                this.entity.translate(1, 0, 0);
                this.app.fire('count', ++this.count);
            },
        },
        { count: 0 },
    );
}

test('stop takes all hooks out, and the game goes on', async () => {
    const stage = new Stage();
    const { main } = counter(stage, 'Counter');
    const before = members();
    const trace = stage.record().run(1).stop();
    assert.deepEqual(members(), before);
    stage.run(1).recording.stop();
    await sleep(5);
    assert.deepEqual([Object.getOwnPropertyDescriptor(main, 'count').value, main.late], [2, true]);
    assert.deepEqual(new Trace(stage.file).lines, trace.lines);
    assert.deepEqual(trace.lines.at(-1), { kind: 'end', frame: 1, message: 'the recording was stopped' });
    assert.deepEqual(stage.record().run(1).stop().writes('Counter', 'count'), [[3, 'Counter.update', true]]);
});

test('a script may stop the recording', () => {
    const stage = new Stage().record();
    const quitter = stage.add('Quitter', {
        update() {
            stage.recording.stop();
            counter(stage, 'Next');
        },
    });
    stage.run(1);
    assert.equal(Object.getOwnPropertyDescriptor(quitter.parent.children[1].main, 'count').value, 1);
    assert.deepEqual(
        new Trace(stage.file).lines.slice(-2).map((it) => [it.kind, it.cutShort]),
        [
            ['frame', true],
            ['end', undefined],
        ],
    );
});

test('a handler may stop the recording and then unsubscribe', () => {
    const stage = new Stage().record();
    const finish = () => stage.recording.stop() ?? stage.app.off('update', finish);
    stage.app.on('update', finish);
    assert.equal(stage.run(1).app.hasEvent('update'), false);
});

test('a disk that fills up ends the recording, and not the game', (t) => {
    const before = members();
    const stage = new Stage().record();
    const { main } = counter(stage, 'Counter');
    const errors = t.mock.method(fs, 'writeFileSync', () => {
        throw new Error('ENOSPC');
    });
    const told = t.mock.method(process.stderr, 'write', () => true);
    syncBuiltinESMExports();
    stage.run(3);
    t.mock.restoreAll();
    syncBuiltinESMExports();
    assert.deepEqual([main.count, errors.mock.calls.length], [3, 1]);
    assert.match(told.mock.calls[0].arguments[0], /cannot write .*ENOSPC\. The recording has stopped/);
    assert.deepEqual(members(), before);
});

test('two applications get a trace each, and may stop in any order', async () => {
    const before = members();
    const stages = ['One', 'Two', 'Unrecorded'].map((name) => {
        const stage = name === 'Unrecorded' ? new Stage() : new Stage().record();
        counter(stage, name);
        return stage;
    });
    stages.forEach((stage) => stage.run(1));
    await sleep(5);
    stages.forEach((stage) => stage.run(1));
    const traces = [stages[0].stop(), stages[1].run(1).stop()];
    assert.deepEqual(members(), before);
    traces.forEach((trace, at) => {
        const name = ['One', 'Two'][at];
        assert.deepEqual(Object.keys(trace.stateIn(2).objects), ['Root', name]);
        assert.deepEqual(
            trace
                .all({ kind: 'request' })
                .filter((it) => it.frame > 0)
                .map((it) => it.request)
                .join(),
            Array(2 + at)
                .fill('fire,setTimeout')
                .join(),
        );
        assert.deepEqual(trace.writes(name, 'late'), [[true, `${name}.anonymous function`, undefined]]);
        assert.match(trace.code(trace.changes(name, 'position')[0]), /translate/);
    });
});

test('destroying the application ends its trace', () => {
    const before = members();
    const stage = new Stage().record();
    stage.add('Last', {
        update() {
            this.app.destroy();
        },
    });
    stage.run(0).app.tick(16);
    const trace = new Trace(stage.file);
    assert.deepEqual(trace.stateIn(9).objects, {});
    assert.equal(trace.lines.at(-1).message, 'the application was destroyed');
    assert.deepEqual(members(), before);
    assert.throws(() => record(stage.app), /the application is destroyed/);
});

test('an engine without a private method is refused, and left as it was', () => {
    const { prototype } = pc.ScriptComponent;
    const method = Object.getOwnPropertyDescriptor(prototype, '_scriptMethod');
    const stage = new Stage();
    delete prototype._scriptMethod;
    const before = members();
    assert.throws(
        () => stage.record(),
        /this version of PlayCanvas, since it has no _scriptMethod.*tested with 2\.24\.3/,
    );
    assert.deepEqual(members(), before);
    assert.ok(!fs.existsSync(stage.file));
    Object.defineProperty(prototype, '_scriptMethod', method);
    assert.equal(pc.version, '2.24.3');
});

test('wrong use gets a clear message', () => {
    const before = members();
    const stage = new Stage();
    assert.throws(() => record(undefined), /takes a PlayCanvas application/);
    assert.throws(() => record(stage.app, { file: scratchFile('') }), /framewalk: cannot write .*EISDIR/);
    assert.deepEqual(members(), before);
    stage.record();
    assert.throws(() => stage.record(), /is being recorded already/);
    stage.stop();
});
