import { callName, type Owner } from './calls.js';
import type { Components } from './components.js';
import type { Context } from './context.js';
import {
    type Callback,
    type Emitter,
    type Entity,
    isComponent,
    isCurrent,
    isEntity,
    isObject,
    isScript,
    isSystem,
    type Subscription,
} from './engine.js';
import { isUserCode } from './stack.js';
import type { Line } from './stream.js';

/** Runs one of the engine's own handlers, if it is a step of the frame. */
export type SystemStep = (subscription: Subscription, emitter: Emitter) => Around | undefined;
type Around = (run: () => unknown) => unknown;

interface Firing {
    event: string;
    emitter: Emitter;
    args: unknown[];
    cause?: number;
    byEngine?: string;
}

const internalEvent = /^(set|set_.+|preInitialize|swap:.+)$/;

/** The handlers that stand in for others while an event is fired, with those others. */
const originals = new WeakMap<Callback, Callback>();

/** Records who fires an event, and each of the game's handlers as a call. */
export class Events {
    systemStep: SystemStep | undefined;
    /** Null for a subscription that the engine has made. */
    private readonly owners = new WeakMap<Subscription, Owner | null>();
    private readonly firings: Firing[] = [];

    constructor(
        private readonly context: Context,
        private readonly components: Components,
    ) {
        const { app, patches } = context;
        for (const method of ['on', 'once']) {
            patches.hook<Emitter>(app, method, (emitter, args, next, entry) => {
                const subscription = next(emitter, args) as Subscription;
                this.subscribed(subscription, entry);
                return subscription;
            });
        }
        patches.hook<Emitter>(app, 'fire', (emitter, args, next, entry) =>
            this.fire(emitter, args, entry, () => next(emitter, args)),
        );

        // The engine finds a subscription by its function, so it must not meet a stand-in.
        patches.hook<Emitter>(app, 'off', (emitter, args, next) => {
            const subscriptions = emitter._callbacks.get(args[0] as string) ?? [];
            return replacing(
                subscriptions,
                (it) => originals.get(it.callback),
                () => next(emitter, args),
            );
        });
        patches.onUndo(() => {
            for (const it of this.firings.flatMap(({ emitter, event }) => emitter._callbacks.get(event) ?? [])) {
                it.callback = originals.get(it.callback) ?? it.callback;
            }
        });
    }

    private subscribed(subscription: Subscription, entry: Callback): void {
        const { app, calls, stack } = this.context;
        if (isScript(subscription.scope) && subscription.scope.app !== app) {
            return;
        }
        if (internalEvent.test(subscription.name) || (stack.knowsEngine && !this.isCalledByGame(entry))) {
            this.owners.set(subscription, null);
        } else if (calls.isBusy ? !calls.scope?.inEngine : isCurrent(app) && stack.knowsEngine) {
            const owner = calls.caller(entry)?.owner;
            if (owner && !isEngineObject(subscription.scope, subscription)) {
                this.owners.set(subscription, owner);
            }
        }
    }

    private isCalledByGame(entry: Callback): boolean {
        const [caller] = this.context.stack.frames(entry, 1);
        return caller === undefined || isUserCode(caller);
    }

    private fire(emitter: Emitter, args: unknown[], entry: Callback, go: () => unknown): unknown {
        const { app, calls } = this.context;
        const event = String(args[0]);
        const subscriptions = emitter._callbacks.get(args[0] as string) ?? [];
        const firing: Firing = { event, emitter, args: args.slice(1), cause: calls.scope?.cause };
        const isOurs = emitter === app || this.entityOf(emitter) !== undefined;
        const mayBeGame =
            !calls.scope?.inEngine &&
            !calls.scope?.byEngine &&
            !internalEvent.test(event) &&
            (isOurs || calls.isBusy || subscriptions.some((it) => this.ownerOf(it, emitter)));
        if (mayBeGame && !this.deviceName(emitter) && this.isCalledByGame(entry) && calls.caller(entry)) {
            const object = (this.senderOf(emitter) ?? calls.scope?.call?.owner.object)?.id;
            firing.cause = calls.ask(entry, 'fire', { object, event, ...this.argumentsOf(firing.args) });
        } else if (firing.cause === undefined) {
            if (subscriptions.length > 0 && (isOurs || this.deviceName(emitter)) && !calls.isBusy) {
                calls.endOutsideCall();
            }
            firing.byEngine = calls.scope?.call
                ? undefined
                : (this.deviceName(emitter) ?? calls.scope?.byEngine ?? 'the engine');
        }
        if (subscriptions.length === 0) {
            return go();
        }
        this.firings.push(firing);
        try {
            return replacing(subscriptions, (it) => this.standIn(it, emitter), go);
        } finally {
            this.firings.pop();
        }
    }

    private standIn(subscription: Subscription, emitter: Emitter): Callback | undefined {
        const { callback, scope } = subscription;
        if (typeof callback !== 'function' || originals.has(callback)) {
            return undefined;
        }
        const owner = this.ownerOf(subscription, emitter);
        const around = owner
            ? (run: () => unknown): unknown => this.handle(owner, callback, run)
            : this.systemStep?.(subscription, emitter);
        if (!around) {
            return undefined;
        }
        const standIn: Callback = (...args) => around(() => callback.apply(scope, args));
        originals.set(standIn, callback);
        return standIn;
    }

    private handle(owner: Owner, callback: Callback, run: () => unknown): unknown {
        const { event, emitter, args, cause, byEngine } = this.firings.at(-1) as Firing;
        const other = args.map(entityIn).find((it) => it && it !== emitter);
        const line = {
            call: callName(callback.name, 'handler'),
            event,
            sender: this.senderOf(emitter)?.id,
            other: other && this.senderOf(other)?.id,
            ...this.argumentsOf(args),
            cause,
            byEngine,
        };
        return this.context.calls.call(owner, line, callback, run);
    }

    /** None if the handler is the engine's, or another application's. */
    private ownerOf(subscription: Subscription, emitter: Emitter): Owner | undefined {
        const { app, objects } = this.context;
        const { scope, name } = subscription;
        const noted = this.owners.get(subscription);
        if (noted === null || internalEvent.test(name)) {
            return undefined;
        }
        // Without a scope of its own a handler gets the emitter, which tells less than who has subscribed.
        if (isScript(scope) && (scope !== emitter || !noted || noted.component === undefined)) {
            return scope.app === app ? this.components.ownerOf(scope) : undefined;
        }
        if (noted && (noted.component !== undefined || !this.entityOf(emitter))) {
            return noted;
        }
        const entity = this.entityOf(emitter) ?? (emitter === app || this.deviceName(emitter) ? app.root : undefined);
        return entity && !isEngineObject(scope, subscription) ? { object: objects.get(entity) } : undefined;
    }

    private entityOf(emitter: unknown): Entity | undefined {
        const entity = isScript(emitter) || isComponent(emitter) ? emitter.entity : emitter;
        return isEntity(entity) && this.context.objects.find(entity) ? entity : undefined;
    }

    /** The application's own events count as the root's. */
    private senderOf(emitter: unknown): { id: string } | undefined {
        const { app, objects } = this.context;
        const entity = emitter === app ? app.root : this.entityOf(emitter);
        return entity && objects.find(entity);
    }

    private deviceName(emitter: unknown): string | undefined {
        const { keyboard, mouse, touch } = this.context.app;
        return emitter === keyboard
            ? 'the keyboard'
            : emitter === mouse
              ? 'the mouse'
              : emitter === touch
                ? 'the touch screen'
                : undefined;
    }

    private argumentsOf(args: unknown[]): Line {
        const given = args.slice(0, args.findLastIndex((it) => it !== undefined) + 1);
        const value = given.length === 0 ? undefined : this.context.encoder.short(given.length > 1 ? given : given[0]);
        return isObject(value) ? { value, exactValue: value } : { value };
    }
}

/** An event's argument may be an entity, or a contact with one. */
function entityIn(argument: unknown): Entity | undefined {
    const other = isObject(argument) ? Object.getOwnPropertyDescriptor(argument, 'other')?.value : undefined;
    return [argument, other].find(isEntity);
}

/** For a subscription whose making was not seen, or whose line cannot be told from the engine's. */
function isEngineObject(scope: unknown, { callback, handler }: Subscription): boolean {
    if (!isObject(scope) || isScript(scope)) {
        return false;
    }
    if (Object.is(scope, handler)) {
        // It may be the default scope, so only the object's own methods count.
        return scope[callback.name] === callback;
    }
    const isHelper = ['_element', '_component', 'allBatches'].some((it) => it in scope);
    return isHelper || isComponent(scope) || isSystem(scope);
}

/** Runs `body` while the subscriptions have other functions. */
function replacing(
    subscriptions: Subscription[],
    replacementOf: (subscription: Subscription) => Callback | undefined,
    body: () => unknown,
): unknown {
    const replaced: [Subscription, Callback][] = [];
    for (const subscription of subscriptions) {
        const replacement = replacementOf(subscription);
        if (replacement) {
            replaced.push([subscription, subscription.callback]);
            subscription.callback = replacement;
        }
    }
    try {
        return body();
    } finally {
        replaced.forEach(([subscription, callback]) => {
            subscription.callback = callback;
        });
    }
}
