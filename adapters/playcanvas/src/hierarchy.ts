import type { Context } from './context.js';
import { type Callback, type Entity, isEntity } from './engine.js';
import { holdsEntity, type TraceObject } from './objects.js';
import { definerOf, type Hook } from './patches.js';
import type { RequestName } from './profile.js';

/** Records cloning, adding, detaching, enabling and destroying entities. */
export function hookHierarchy({ app, calls, objects, patches, stack, stream }: Context): void {
    const transition = (name: string, object: TraceObject, cause: number | undefined, fields = {}): void => {
        stream.record({ seq: -1, kind: 'transition', transition: name, object: object.id, cause, ...fields });
    };

    const isInTrace = (node: Entity | null): boolean =>
        node !== null && (objects.find(node) !== undefined || isInTrace(node._parent));

    const attach = (entry: Callback, name: RequestName, parent: Entity, child: unknown, go: () => unknown): unknown => {
        if (!isEntity(child) || !(objects.find(child) ?? (isInTrace(parent) && holdsEntity(child)))) {
            return go();
        }
        const under = objects.get(parent);
        const known = objects.find(child);
        const isSpawned = stream.phase !== 'load' || (calls.isBusy && calls.scope?.call?.callback !== undefined);
        const object = known ?? objects.name(child, isSpawned);
        return calls.request(entry, known ? name : 'new Entity', { object: object.id, parent: under.id }, go);
    };

    const detach = (entry: Callback, child: Entity, go: () => unknown): unknown => {
        const object = objects.find(child);
        if (!object || calls.scope?.inEngine) {
            // On its way to another parent, or to its end.
            return go();
        }
        return calls.request(entry, 'removeChild', { object: object.id }, (cause) => {
            if (object.life === 'alive' && object.parent) {
                object.parent = undefined;
                transition('reparented', object, cause);
            }
            return go();
        });
    };

    const addChild: Hook<Entity> = (parent, args, next, entry) =>
        attach(entry, 'addChild', parent, args[0], () => next(parent, args));

    const hooks = {
        addChild,
        insertChild: addChild,
        addChildAndSaveTransform: addChild,

        reparent: (child, args, next, entry) =>
            isEntity(args[0])
                ? attach(entry, 'reparent', args[0], child, () => next(child, args))
                : detach(entry, child, () => next(child, args)),

        remove: (child, args, next, entry) => detach(entry, child, () => next(child, args)),

        removeChild: (parent, args, next, entry) =>
            isEntity(args[0]) && args[0]._parent === parent
                ? detach(entry, args[0], () => next(parent, args))
                : next(parent, args),

        // The child has its place now, and its scripts have not been told yet.
        _onInsertChild(parent, args, next) {
            const child = args[0] as Entity;
            const object = objects.find(child);
            if (object && object.life !== 'destroyed') {
                const under = objects.get(parent);
                const later = parent._children.slice(parent._children.lastIndexOf(child) + 1);
                const before = later.map((it) => objects.find(it)).find((it) => it?.life === 'alive')?.id;
                const isNew = object.life === 'named';
                objects.create(object, under, child._enabled && parent.enabled, calls.scope?.cause);
                if (!isNew || before !== undefined) {
                    object.parent = under.life === 'alive' ? under : undefined;
                    transition('reparented', object, calls.scope?.cause, { parent: object.parent?.id, before });
                }
            }
            return next(parent, args);
        },

        enabled(entity, args, next, entry) {
            const object = objects.find(entity);
            if (!object) {
                return next(entity, args);
            }
            const enabled = Boolean(args[0]);
            return calls.request(entry, enabled ? 'enable' : 'disable', { object: object.id }, (cause) => {
                if (object.life === 'alive' && object.ownFlag !== enabled) {
                    object.ownFlag = enabled;
                    stream.print({ kind: 'note', note: 'ownFlag', object: object.id, enabled, cause });
                }
                return next(entity, args);
            });
        },

        clone(original, args, next, entry) {
            if (original._app !== app || calls.scope?.inEngine) {
                return next(original, args);
            }
            calls.caller(entry);
            const clone = calls.inEngine(undefined, () => next(original, args)) as Entity;
            const object = objects.find(clone) ?? objects.name(clone, true);
            const fields = { object: object.id, prefab: String(original.name) };
            // In a bundle the engine's own `instantiate` would pass for the game's line.
            const source = original._template && !stack.knowsEngine ? stack.frames(entry, 2)[1]?.source : undefined;
            const cause = calls.ask(entry, original._template ? 'instantiate' : 'clone', fields, source);
            objects.create(object, undefined, false, cause);
            return clone;
        },

        destroy(entity, args, next, entry) {
            const object = objects.find(entity);
            if (!object) {
                return next(entity, args);
            }
            return calls.request(entry, 'destroy', { object: object.id }, (cause) => {
                calls.settle();
                const result = next(entity, args);
                objects.destroy(object, cause);
                return result;
            });
        },
    } satisfies Record<string, Hook<Entity>>;
    Object.entries(hooks).forEach(([method, hook]) => patches.hook(app.root, method, hook));

    // Entity overrides these two, and calls GraphNode's.
    const graphNode = definerOf(app.root, 'addChild') as object;
    patches.hook(graphNode, 'destroy', hooks.destroy);
    patches.hook<Entity>(graphNode, '_onHierarchyStateChanged', (node, args, next) => {
        const object = objects.find(node);
        const enabled = Boolean(args[0] && node._enabled);
        if (object?.life === 'alive' && object.enabled !== enabled) {
            object.enabled = enabled;
            transition(enabled ? 'enabled' : 'disabled', object, calls.scope?.cause);
        }
        return next(node, args);
    });
}
