import { appearances } from './appearance.js';
import type { Watched } from './changes.js';
import type { Context } from './context.js';
import { same } from './encode.js';
import type { Component, Script } from './engine.js';
import type { Part, TraceObject } from './objects.js';
import { callbacks } from './profile.js';
import { type Line, type Members, membersOf } from './stream.js';
import { type Holders, Variables } from './variables.js';

/** A component or script with its declared properties, of which `enabled` is one. */
export abstract class Properties implements Part, Watched {
    readonly index: number;
    protected told: Line = {};
    protected abstract readonly type: string;
    protected abstract readonly id: string;
    private isReleased = false;

    constructor(
        protected readonly context: Context,
        protected readonly object: TraceObject,
    ) {
        this.index = object.parts.size;
        context.changes.watch(this);
    }

    describe(): Line {
        return { type: this.type, id: this.id, values: this.told };
    }

    state(): Line[] {
        return this.told.enabled ? [] : this.suspension(false, undefined);
    }

    takeChange(): Members | undefined {
        // On its way out an entity disables its components, which is of no interest.
        const now = this.isReleased || this.object.entity._destroying ? this.told : this.read();
        if (same(now, this.told)) {
            return undefined;
        }
        const values = Object.fromEntries(Object.entries(now).filter(([name, it]) => !same(it, this.told[name])));
        this.told = now;
        return membersOf({ kind: 'values', object: this.object.id, component: this.index, type: this.type, values });
    }

    release(): void {
        this.isReleased = true;
        this.context.changes.forget(this);
    }

    /** The notes on the calls that stop or go on when its flag is set. */
    abstract suspension(enabled: boolean, cause: number | undefined): Line[];

    protected abstract read(): Line;

    protected notes(enabled: boolean, calls: string[], fields: Line): Line[] {
        const note = enabled ? 'resumed' : 'suspended';
        return calls.map((call) => ({ kind: 'note', note, object: this.object.id, call, ...fields }));
    }
}

export class ComponentPart extends Properties {
    protected readonly type: string;
    protected readonly id: string;

    constructor(
        context: Context,
        object: TraceObject,
        private readonly component: Component,
    ) {
        super(context, object);
        this.id = component.system.id;
        this.type = appearances[this.id]?.type ?? `${this.id[0]?.toUpperCase()}${this.id.slice(1)}Component`;
        this.told = this.read();
    }

    suspension(enabled: boolean, cause: number | undefined): Line[] {
        const handled = callbacks.filter(({ role, phase }) => phase && (enabled || this.object.handles.includes(role)));
        const calls = this.id === 'script' ? handled.map((it) => it.name) : [];
        return this.notes(enabled, calls, { reason: 'componentDisabled', cause });
    }

    protected read(): Line {
        const values = appearances[this.id]?.values(this.component as never) ?? {};
        values.enabled = Boolean(this.component.enabled);
        return values;
    }
}

export class ScriptPart extends Properties {
    readonly variables: Variables;
    /** The engine looks for these methods only as it creates the script. */
    readonly callbacks: string[];
    protected readonly type = 'Script';
    protected readonly id: string;

    constructor(
        context: Context,
        object: TraceObject,
        private readonly script: Script,
        holders: Holders,
    ) {
        super(context, object);
        this.id = script.__scriptType.__name;
        this.told = this.read();
        this.callbacks = ['initialize', 'update', 'postUpdate'].filter((name) => script[name]);
        this.variables = new Variables(context, holders, script, object, this.index);
    }

    state(): Line[] {
        this.variables.begin();
        return [{ ...this.variables.all(), initial: true }, ...super.state()];
    }

    suspension(enabled: boolean, cause: number | undefined): Line[] {
        const calls = this.callbacks.filter((name) => name !== 'initialize');
        return this.notes(enabled, calls, { reason: 'scriptDisabled', component: this.index, cause });
    }

    release(): void {
        super.release();
        this.variables.release();
    }

    protected read(): Line {
        return { enabled: this.script._enabled };
    }
}
