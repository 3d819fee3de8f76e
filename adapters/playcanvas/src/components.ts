import { appearances } from './appearance.js';
import type { Owner } from './calls.js';
import type { Context } from './context.js';
import {
    type Callback,
    type Component,
    type Entity,
    isScript,
    type Script,
    type ScriptComponent,
    type System,
} from './engine.js';
import type { TraceObject } from './objects.js';
import { ComponentPart, Properties, ScriptPart } from './parts.js';
import { definerOf, type Hook } from './patches.js';
import { callbacks, type RequestName } from './profile.js';
import type { Line } from './stream.js';
import type { Holders } from './variables.js';

/** Keeps each object's list of components and scripts, and records the requests that change them. */
export class Components {
    private readonly holders: Holders = new WeakMap();
    private readonly scriptClasses = new Set<object>();

    constructor(private readonly context: Context) {
        const { app, objects, patches } = context;
        objects.findParts = (object) => this.addNewParts(object);
        for (const system of app.systems.list) {
            appearances[system.id]?.setters.forEach((it) =>
                patches.hook(system.ComponentType.prototype, it, this.write),
            );
        }
        const [system] = app.systems.list;
        if (system) {
            patches.hook(system.ComponentType.prototype, 'enabled', this.flag('enableComponent', 'disableComponent'));
        }
        for (const method of ['addComponent', 'removeComponent'] as const) {
            patches.hook<Entity>(app.root, method, (entity, args, next, entry) => {
                const type = String(args[0]);
                return this.change(entry, method, entity, type, entity.c?.[type], () => next(entity, args));
            });
            if (system) {
                patches.hook<System>(system, method, (self, args, next, entry) => {
                    const entity = args[0] as Entity;
                    return this.change(entry, method, entity, self.id, entity.c?.[self.id], () => next(self, args));
                });
            }
        }
    }

    ownerOf(script: Script): Owner {
        const object = this.context.objects.get(script.entity);
        if (!object.parts.has(script)) {
            this.update(object);
        }
        return { object, component: object.parts.get(script)?.index };
    }

    partOf(member: Component | Script): Properties | undefined {
        const object = this.context.objects.find(member.entity);
        const part = object?.life === 'alive' ? object.parts.get(member) : undefined;
        return part instanceof Properties && !object?.removed.has(part) ? part : undefined;
    }

    /** Runs a request that adds or removes a component or a script. */
    change(
        entry: Callback,
        request: RequestName,
        entity: Entity,
        name: string,
        member: object | undefined,
        go: () => unknown,
    ): unknown {
        const object = this.context.objects.find(entity);
        if (!object || entity._destroying) {
            return go();
        }
        const fields = { object: object.id, event: name, component: member && object.parts.get(member)?.index };
        return this.context.calls.request(entry, request, fields, (cause) => {
            try {
                return go();
            } finally {
                this.removeOldParts(object, cause);
                this.update(object);
            }
        });
    }

    private update(object: TraceObject): void {
        const { stream } = this.context;
        if (object.life !== 'alive' || stream.closed) {
            return;
        }
        const before = object.handles.join();
        const added = this.addNewParts(object);
        if (added.length > 0) {
            const known = object.introduction.components as Line[];
            object.introduceAgain({ components: [...known, ...added.map((part) => part.describe())] });
            added.flatMap((part) => part.state()).forEach((line) => stream.print(line));
        }
        if (object.handles.join() !== before) {
            stream.print({ kind: 'note', note: 'handles', object: object.id, callbacks: object.handles });
            const host = object.entity.c?.script; // If it is disabled, that holds for a new script's methods too.
            (host && !host.enabled ? (object.parts.get(host)?.state() ?? []) : []).forEach((it) => stream.print(it));
        }
    }

    private addNewParts(object: TraceObject): Properties[] {
        const added = membersOf(object.entity)
            .filter((it) => !object.parts.has(it))
            .map((member) => {
                const part = isScript(member)
                    ? new ScriptPart(this.context, object, this.hookClassOf(member), this.holders)
                    : new ComponentPart(this.context, object, member);
                object.parts.set(member, part);
                return part;
            });
        const names = [...object.parts.values()].flatMap((part) =>
            part instanceof ScriptPart && !object.removed.has(part) ? part.callbacks : [],
        );
        object.handles = callbacks.flatMap(({ name, role }) => (role && names.includes(name) ? [role] : []));
        return added;
    }

    private removeOldParts(object: TraceObject, cause: number | undefined): void {
        const members = new Set<object>(membersOf(object.entity));
        object.parts.forEach((part, member) => {
            if (object.life === 'alive' && !members.has(member) && !object.removed.has(part)) {
                const ended = {
                    kind: 'note',
                    note: 'componentRemoved',
                    object: object.id,
                    component: part.index,
                    cause,
                };
                const resumed = part instanceof Properties && !(member as Script)._enabled;
                this.context.calls.settle();
                part.release();
                object.removed.add(part);
                [...(resumed ? part.suspension(true, cause) : []), ended].forEach((it) =>
                    this.context.stream.print(it),
                );
            }
        });
    }

    private readonly write: Hook<Component | Script> = (member, args, next, entry) => {
        const { calls, objects } = this.context;
        const part = this.partOf(member);
        const object = objects.find(member.entity);
        if (!part || !object) {
            return next(member, args);
        }
        calls.write(entry, part, object, () => undefined);
        return calls.inEngine(calls.scope?.cause, () => next(member, args));
    };

    private flag(enable: RequestName, disable: RequestName): Hook<Component | Script> {
        const { calls, objects, stream } = this.context;
        return (member, args, next, entry) => {
            const part = this.partOf(member);
            const enabled = Boolean(args[0]);
            const changes = enabled !== Boolean((member as Script)._enabled);
            // The engine sets a script's flag to itself, to pass on a change from above.
            if (!part || member.entity._destroying || (!changes && calls.scope?.inEngine)) {
                return next(member, args);
            }
            const event = isScript(member) ? member.__scriptType.__name : member.system.id;
            const fields = { object: objects.get(member.entity).id, component: part.index, event };
            return calls.request(entry, enabled ? enable : disable, fields, (cause) => {
                (changes ? part.suspension(enabled, cause) : []).forEach((line) => stream.print(line));
                return this.write(member, args, next, entry);
            });
        };
    }

    /** The class Script can be reached only through one of its instances. */
    private hookClassOf(script: Script): Script {
        let base = definerOf(script, 'enabled');
        for (let above = base; above; above = definerOf(Object.getPrototypeOf(above), 'enabled')) {
            base = above;
        }
        if (base && !this.scriptClasses.has(base)) {
            this.scriptClasses.add(base);
            this.context.patches.hook(base, 'enabled', this.flag('enableScript', 'disableScript'));
            this.context.patches.onNewProperty(base, (receiver, name, entry) => {
                const part = isScript(receiver) && receiver.entity ? this.partOf(receiver) : undefined;
                if (part instanceof ScriptPart) {
                    part.variables.added(name, entry);
                }
            });
        }
        return script;
    }
}

function membersOf(entity: Entity): (Component | Script)[] {
    const scripts = (entity.c?.script as ScriptComponent | undefined)?._scripts ?? [];
    return [...scripts.filter((script) => !script._destroyed), ...Object.values(entity.c ?? {})];
}
