import { callName, type Wakeup } from './calls.js';
import type { Context } from './context.js';
import { type Callback, isCurrent } from './engine.js';
import { gameLineIn, isUserCode } from './stack.js';
import type { Line } from './stream.js';

interface Timer extends Wakeup {
    request: Line;
}

/** Enough for a promise to pass through several async functions. */
const microtasksOfWakeup = 24;

/** Records the game's timers as pending requests, and their functions as calls. Gives those that are pending. */
export function hookTimers({ app, calls, patches, stack, stream }: Context): () => Line[] {
    const pending = new Map<unknown, Timer>();
    const keyOf = (handle: unknown): unknown => Number(handle) || handle; // Node takes a timer or its number.

    const end = (key: unknown, outcome: string, cause?: number): void => {
        const timer = pending.get(key);
        if (timer && pending.delete(key)) {
            const object = timer.owner.object.id;
            stream.print({ kind: 'note', note: 'requestEnded', object, of: timer.cause, outcome, cause });
        }
    };

    // The microtasks that follow a timer's task are its doing. A simulated clock gives a timer no task of its own.
    const wake = (timer: Timer, fired: Callback): void => {
        const countDown = (left: number): void => {
            if (left > 0) {
                queueMicrotask(() => countDown(left - 1));
            } else if (calls.wakeup === timer) {
                calls.wakeup = undefined;
            }
        };
        if (stack.frames(fired, 4).every((it) => it.code === 'recorder')) {
            calls.wakeup = timer;
            countDown(microtasksOfWakeup);
        }
    };

    // The registry sets a timer for each script, which in a bundle would pass for the game's.
    patches.hook(app.scripts, 'add', (self, args, next) => calls.inEngine(undefined, () => next(self, args)));

    for (const name of ['setTimeout', 'setInterval'] as const) {
        patches.hook(globalThis, name, (self, args, next, entry) => {
            const callback = args[0] as Callback;
            const frames =
                typeof callback === 'function' && (calls.isBusy || isCurrent(app)) ? stack.frames(entry, 64) : [];
            // Outside its calls, only the game's own timers are taken: not a library's, nor another application's.
            const isOurs = calls.isBusy
                ? frames[0] !== undefined && isUserCode(frames[0]) && (stack.knowsEngine || !calls.scope?.inEngine)
                : frames[0]?.code === 'game' && frames.every(isUserCode);
            const owner = isOurs ? calls.caller(entry)?.owner : undefined;
            if (!owner) {
                return next(self, args);
            }
            const [value, event] = [Number(args[1]) || 0, callName(callback.name, 'function')];
            const until = name === 'setTimeout' ? `${value} ms have passed` : 'the interval is cleared';
            const fields = { object: owner.object.id, event, value, due: { until } };
            const source = gameLineIn(frames);
            const cause = calls.ask(entry, name, fields, source);
            const request = { seq: cause, kind: 'request', request: name, ...fields, source };
            const timer = { owner, request, cause, functions: frames.map((it) => it.start) };
            const fired: Callback = function (...given) {
                const run = (): unknown => callback.apply(this, given);
                if (stream.closed) {
                    return run();
                }
                calls.endOutsideCall();
                wake(timer, fired);
                return calls.call(owner, { call: event, cause }, callback, () => {
                    if (name === 'setTimeout') {
                        end(keyOf(handle), 'done');
                    }
                    return run();
                });
            };
            const handle = next(self, [fired, ...args.slice(1)]);
            pending.set(keyOf(handle), timer);
            return handle;
        });
    }

    for (const name of ['clearTimeout', 'clearInterval']) {
        patches.hook(globalThis, name, (self, args, next, entry) => {
            const key = keyOf(args[0]);
            const request = pending.get(key)?.request;
            if (request) {
                end(key, 'dropped', calls.ask(entry, 'clearTimer', { object: request.object, event: request.event }));
            }
            return next(self, args);
        });
    }

    return () => [...pending.values()].map((timer) => timer.request);
}
