import { type Callback, unsupported } from './engine.js';

export type Next<Self> = (self: Self, args: unknown[]) => unknown;

/** Runs in place of a method or setter. `entry` is the function that the game called, for finding its line. */
export type Hook<Self> = (self: Self, args: unknown[], next: Next<Self>, entry: Callback) => unknown;

/** One replaced member. All recordings share it, so that they can stop in any order. */
class Patch {
    private readonly hooks = new Set<Hook<unknown>>();
    private readonly entry: Callback;
    private readonly slot: 'set' | 'value';
    private run: Next<unknown>;

    constructor(
        private readonly owner: object,
        private readonly key: string,
        private readonly original: PropertyDescriptor,
    ) {
        const dispatch: Next<unknown> = (self, args) => this.run(self, args);
        this.slot = original.set ? 'set' : 'value';
        this.run = this.composed();
        this.entry = function (...args) {
            return dispatch(this, args);
        };
        Object.setPrototypeOf(this.entry, original[this.slot]); // Node's promisify looks for a symbol on setTimeout.
        Object.defineProperty(owner, key, { ...original, [this.slot]: this.entry });
        patchesByEntry.set(this.entry, this);
    }

    add(hook: Hook<unknown>): void {
        this.hooks.add(hook);
        this.run = this.composed();
    }

    /** If someone has wrapped the entry since, it stays in their chain and only passes calls on. */
    remove(hook: Hook<unknown>): void {
        this.hooks.delete(hook);
        this.run = this.composed();
        if (
            this.hooks.size === 0 &&
            Object.getOwnPropertyDescriptor(this.owner, this.key)?.[this.slot] === this.entry
        ) {
            Object.defineProperty(this.owner, this.key, this.original);
        }
    }

    private composed(): Next<unknown> {
        const original = this.original[this.slot] as Callback;
        let run: Next<unknown> = (self, args) => original.apply(self, args);
        for (const hook of this.hooks) {
            const next = run;
            run = (self, args) => hook(self, args, next, this.entry);
        }
        return run;
    }
}

const patchesByEntry = new WeakMap<object, Patch>();

/** The object in `start`'s prototype chain that defines `key`. */
export function definerOf(start: object | null, key: string): object | null {
    return start === null || Object.hasOwn(start, key) ? start : definerOf(Object.getPrototypeOf(start), key);
}

/** What one recording has changed in the engine and the globals. */
export class Patches {
    private readonly undos: (() => void)[] = [];

    /** Hooks a method or setter where `start` inherits it from, and so for every object that does. */
    hook<Self>(start: object, key: string, hook: Hook<Self>): void {
        const owner = definerOf(start, key);
        const descriptor = owner && Object.getOwnPropertyDescriptor(owner, key);
        const current: unknown = descriptor?.set ?? descriptor?.value;
        if (!owner || !descriptor || typeof current !== 'function') {
            throw unsupported(key);
        }
        const patch = patchesByEntry.get(current) ?? new Patch(owner, key, descriptor);
        patch.add(hook as Hook<unknown>);
        this.onUndo(() => patch.remove(hook as Hook<unknown>));
    }

    /** An assignment to a property that an object lacks runs up its prototype chain, and so into this proxy. */
    onNewProperty(prototype: object, added: (receiver: unknown, key: string, entry: Callback) => void): void {
        const set = (target: object, key: string | symbol, value: unknown, receiver: unknown): boolean => {
            const isSet = Reflect.set(target, key, value, receiver);
            if (isSet && typeof key === 'string') {
                added(receiver, key, set as Callback);
            }
            return isSet;
        };
        const proxy: object = new Proxy(Object.create(Object.getPrototypeOf(prototype)), { set });
        Object.setPrototypeOf(prototype, proxy);
        this.onUndo(() => {
            let below = prototype;
            while (Object.getPrototypeOf(below) !== proxy) {
                below = Object.getPrototypeOf(below);
            }
            Object.setPrototypeOf(below, Object.getPrototypeOf(proxy));
        });
    }

    onUndo(undo: () => void): void {
        this.undos.push(undo);
    }

    undo(): void {
        this.undos
            .splice(0)
            .reverse()
            .forEach((undo) => undo());
    }
}
