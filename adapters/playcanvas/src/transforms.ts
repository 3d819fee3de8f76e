import { hasRead } from './calls.js';
import type { Context } from './context.js';
import type { Entity } from './engine.js';
import type { Hook } from './patches.js';

type Name = 'position' | 'rotation' | 'scale';

const readers: [Name[], string[]][] = [
    [['position'], ['getPosition', 'getLocalPosition']],
    [['rotation'], ['getRotation', 'getLocalRotation', 'getEulerAngles', 'getLocalEulerAngles']],
    [['scale'], ['getScale', 'getLocalScale']],
    [
        ['position', 'rotation', 'scale'],
        ['getWorldTransform', 'getLocalTransform'],
    ],
];
const setters: [Name[], string[]][] = [
    [['position'], ['setPosition', 'setLocalPosition', 'translate', 'translateLocal']],
    [['rotation'], ['setRotation', 'setLocalRotation', 'setEulerAngles', 'setLocalEulerAngles', 'lookAt']],
    [['rotation'], ['rotate', 'rotateLocal']],
    [['scale'], ['setLocalScale']],
    [['position', 'rotation'], ['setPositionAndRotation']],
];

/** Tells who moves, turns and scales an entity, and whether they built on the old value. */
export function hookTransforms({ app, calls, objects, patches }: Context): void {
    let isNested = false; // These methods call each other, and only the outermost is the game's.
    const outermost =
        (note: Hook<Entity>): Hook<Entity> =>
        (entity, args, next, entry) => {
            if (isNested) {
                return next(entity, args);
            }
            isNested = true;
            try {
                return note(entity, args, next, entry);
            } finally {
                isNested = false;
            }
        };

    const reading = (names: Name[], method: string): Hook<Entity> => {
        const givesOriginal = /^getLocal(Position|Rotation|Scale)/.test(method);
        return outermost((entity, args, next, entry) => {
            const object = calls.scope?.byEngine ? undefined : objects.find(entity);
            if (object?.life === 'alive') {
                const call = givesOriginal || calls.isBusy ? calls.caller(entry) : calls.scope?.call;
                for (const name of names) {
                    object.transform[name].reader = call;
                    if (call && givesOriginal) {
                        calls.touch(object.transform[name]);
                    }
                }
            }
            return next(entity, args);
        });
    };

    const writing = (names: Name[], method: string): Hook<Entity> => {
        const isStep = /^(translate|rotate)/.test(method);
        return outermost((entity, args, next, entry) => {
            const object = objects.find(entity);
            if (object?.life !== 'alive') {
                return next(entity, args);
            }
            const isOwnVector = args[0] === entity.localPosition || args[0] === entity.position;
            for (const name of names) {
                const part = object.transform[name];
                calls.write(entry, part, object, (call) => isStep || isOwnVector || hasRead(call, part.reader));
            }
            return calls.scope ? next(entity, args) : calls.inEngine(undefined, () => next(entity, args));
        });
    };

    for (const [table, hookFor] of [
        [readers, reading],
        [setters, writing],
    ] as const) {
        for (const [names, methods] of table) {
            methods.forEach((method) => patches.hook(app.root, method, hookFor(names, method)));
        }
    }

    // An element gives its entity setters of its own, by copying them from its class.
    const element = app.systems.element?.ComponentType.prototype;
    if (element) {
        for (const method of ['setPosition', 'setLocalPosition']) {
            const hook = writing(['position'], method);
            app.root.forEach((entity) => entity.c?.element && patches.hook(entity, method, hook));
            patches.hook(element, `_${method}`, hook);
        }
    }
}
