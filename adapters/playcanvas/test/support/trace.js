import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const scratch = mkdtempSync(path.join(tmpdir(), 'framewalk-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
let files = 0;

export function scratchFile(name = `${files++}.jsonl`) {
    return path.join(scratch, name);
}

export function framewalk(...args) {
    const result = spawnSync(process.env.FRAMEWALK ?? 'framewalk', args.map(String), { encoding: 'utf8' });
    assert.ifError(result.error);
    return result;
}

/** Why's answer, of which the trace must not have drawn a warning. */
export function why(file, object, frame, ...more) {
    const { status, stdout, stderr } = framewalk('why', file, '--object', object, '--frame', frame, ...more);
    assert.equal(stderr, '');
    assert.equal(status, 0);
    return stdout;
}

/** A trace's lines, held against the rules of the format. */
export class Trace {
    constructor(file) {
        this.file = file;
        this.lines = readFileSync(file, 'utf8')
            .trimEnd()
            .split('\n')
            .map((line) => JSON.parse(line));
        this.records = this.lines.filter((line) => 'seq' in line);
        const known = new Set();
        let count = 0;
        for (const line of this.lines) {
            const text = JSON.stringify(line);
            assert.ok(!('seq' in line) || line.seq === count++, text);
            for (const [link, kind] of [
                ['by', 'call'],
                ['inside', 'call'],
                ['cause', 'request'],
                ['of', 'request'],
            ]) {
                assert.ok(!(link in line) || (line[link] < count && this.records[line[link]].kind === kind), text);
            }
            if (line.kind === 'object') {
                known.add(line.object);
            }
            assert.ok(
                ['object', 'parent', 'sender', 'other'].every((it) => !(it in line) || known.has(line[it])),
                text,
            );
        }
    }

    /** The lines that have these fields. */
    all(fields) {
        return this.lines.filter((line) => Object.entries(fields).every(([name, value]) => line[name] === value));
    }

    one(fields) {
        const found = this.all(fields);
        assert.equal(found.length, 1, JSON.stringify(found));
        return found[0];
    }

    /** Each change of a value, as [value, "object.call" or the engine's part, relative]. */
    writes(object, name) {
        return this.changes(object, name).map((line) => {
            const call = this.records[line.by];
            return [
                (line.fields ?? line.values)[name],
                call ? `${call.object}.${call.call}` : line.byEngine,
                line.relative,
            ];
        });
    }

    changes(object, name) {
        return this.all({ kind: 'values', object }).filter((line) => name in (line.fields ?? line.values ?? {}));
    }

    /** The text of the line that a `source` names. */
    code({ source }) {
        const [, file, line] = source.match(/^(.*):(\d+)$/);
        const text = readFileSync(path.resolve(path.dirname(this.file), this.lines[0].folder, file), 'utf8');
        return text.split('\n')[line - 1].trim();
    }

    /** The living objects and the pending requests as a frame ends. */
    stateIn(frame) {
        const objects = {};
        const pending = new Map();
        for (const line of this.lines.filter((it) => it.frame <= frame)) {
            const object = objects[line.object];
            if (line.kind === 'object') {
                const old = object?.components ?? [];
                const components = line.components?.map((it, at) => old[at] ?? { id: it.id, ...it.values });
                objects[line.object] = { flag: line.selfEnabled ?? true, ...line.values, ...object, components };
                objects[line.object].name = line.name;
            } else if (line.transition === 'destroyed') {
                delete objects[line.object];
            } else if (line.transition === 'created') {
                Object.assign(object, { parent: line.parent, enabled: line.selfEnabled ?? line.combined ?? true });
            } else if (line.kind === 'transition') {
                const isMove = line.transition === 'reparented';
                Object.assign(object, isMove ? { parent: line.parent } : { enabled: line.transition === 'enabled' });
            } else if (line.kind === 'values') {
                const target = object.components[line.component] ?? object;
                Object.assign(target, line.values);
                if (line.fields || line.allFields) {
                    target.fields = line.allFields ?? { ...target.fields, ...line.fields };
                }
            } else if (line.note === 'ownFlag') {
                object.flag = line.enabled;
            } else if (line.note === 'componentRemoved') {
                object.components[line.component] = { removed: true };
            } else if (line.due) {
                pending.set(line.seq, `${line.request} ${line.value} of ${line.object} at ${line.source}`);
            } else if (line.note === 'requestEnded') {
                assert.ok(pending.delete(line.of));
            }
        }
        return { objects, pending: [...pending.values()] };
    }
}
