import type { Context } from './context.js';
import { type App, type Component, type Emitter, type Entity, isSystem } from './engine.js';
import type { SystemStep } from './events.js';
import { ComponentPart } from './parts.js';
import type { Phase } from './profile.js';

const phaseOfSystemEvent = new Map<unknown, Phase>([
    ['animationUpdate', 'animation'],
    ['postUpdate', 'postUpdate'],
]);
const phaseOfAppEvent = new Map<unknown, Phase>([
    ['update', 'appUpdate'],
    ['framerender', 'render'],
]);

/**
 * Follows the engine through a frame. That is a tick, or an `app.update` that the game calls by itself. It begins with
 * what happened since the last one, such as input and timers. Gives the names of the engine's parts that run in it.
 */
export function hookFrames({ app, calls, changes, objects, patches, stream }: Context, onIdle: () => void): SystemStep {
    let seconds: number | undefined;
    const isInFrame = (): boolean => stream.phase !== 'load' && stream.phase !== 'events';
    const endFrame = (cutShort: boolean): void => {
        calls.endOutsideCall();
        changes.endFrame();
        stream.endFrame(seconds, cutShort);
        onIdle();
    };
    const endsFrameIf = (isLast: boolean, body: () => unknown): unknown => {
        let failed = true;
        try {
            const result = calls.frame(body);
            failed = false;
            return result;
        } finally {
            if (failed || isLast) {
                endFrame(failed);
            }
        }
    };

    patches.hook<App>(app, 'start', (self, args, next) =>
        self === app && stream.phase === 'load' ? endsFrameIf(true, () => next(self, args)) : next(self, args),
    );

    patches.hook<App>(app, 'update', (self, args, next) => {
        if (self !== app) {
            return next(self, args);
        }
        if (stream.phase !== 'events') {
            endFrame(false);
        }
        calls.endOutsideCall();
        calls.settle();
        seconds = Number(args[0]);
        stream.enter('update');
        return endsFrameIf(!app._inFrameUpdate, () => next(self, args));
    });

    patches.hook<App>(app, 'render', (self, args, next) => {
        const go = (): unknown => next(self, args);
        return self !== app
            ? go()
            : isInFrame() && !calls.scope
              ? endsFrameIf(false, go)
              : calls.engine('the engine', go);
    });

    patches.hook<Emitter>(app, 'fire', (emitter, args, next) => {
        if ((emitter !== app && emitter !== app.systems) || calls.scope?.call?.callback) {
            return next(emitter, args);
        }
        const go = (): unknown => next(emitter, args);
        const phase = (emitter === app ? phaseOfAppEvent : phaseOfSystemEvent).get(args[0]);
        if (phase && isInFrame()) {
            calls.settle();
            stream.enter(phase);
        }
        if (isInFrame() && (args[0] === 'framerender' || args[0] === 'frameend')) {
            return endsFrameIf(args[0] === 'frameend', go);
        }
        return args[0] === 'frameupdate' ? calls.frame(go) : go();
    });

    // Animations write straight into the entities' vectors, and sprites into their own fields.
    const touch = (entity: Entity): void => {
        const object = objects.find(entity);
        if (object?.life === 'alive') {
            Object.values(object.transform).forEach((part) => calls.touch(part));
            object.parts.forEach((part) => part instanceof ComponentPart && calls.touch(part));
        }
    };
    if (app.systems.anim) {
        type Anim = Component & { rootBone?: Entity; layers: { activeState: string }[] };
        patches.hook<Anim>(app.systems.anim.ComponentType.prototype, 'update', (anim, args, next) => {
            const object = calls.scope?.byEngine ? objects.find(anim.entity) : undefined;
            return !object
                ? next(anim, args)
                : calls.engine(`the animation of ${object.id}`, () => {
                      (anim.rootBone ?? anim.entity).forEach(touch);
                      const result = next(anim, args);
                      // The state is known only now, and tells the whole story only if there is one layer.
                      const [layer, another] = anim.layers;
                      if (calls.scope && layer && !another) {
                          calls.scope.byEngine = `the animation "${layer.activeState}" of ${object.id}`;
                      }
                      return result;
                  });
        });
    }

    return ({ scope: system }, emitter) => {
        if (emitter !== app.systems || !isSystem(system) || system.id === 'script' || isEmpty(system.store)) {
            return undefined;
        }
        return (run) => {
            if (system.id === 'rigidbody' && stream.phase === 'update') {
                stream.enter('physics');
            }
            return calls.engine(system.id === 'rigidbody' ? 'physics' : `the ${system.id} system`, () => {
                for (const { entity } of ['animation', 'sprite'].includes(system.id)
                    ? Object.values(system.store)
                    : []) {
                    (entity as Entity).forEach(touch);
                }
                return run();
            });
        };
    };
}

function isEmpty(store: object): boolean {
    return Object.keys(store).length === 0;
}
