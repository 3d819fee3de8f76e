import { type Call, hasRead } from './calls.js';
import type { Watched } from './changes.js';
import type { Context } from './context.js';
import { type Encoded, same } from './encode.js';
import { type Callback, isObject, type Script } from './engine.js';
import type { TraceObject } from './objects.js';
import { definerOf } from './patches.js';
import { type Line, type Members, membersOf } from './stream.js';

/** The variables that show each object. Whoever is handed one of them may change them all. */
export type Holders = WeakMap<object, Set<Variable>>;

/** A change of an object that a crowd shares would otherwise be printed for each of them. */
const mostHolders = 8;

const engineMembers = new Set([
    'app',
    'entity',
    '_callbacks',
    '_callbackActive',
    '_enabled',
    '_enabledOld',
    '_initialized',
    '_postInitialized',
    '_destroyed',
    '__destroyed',
    '__scriptType',
    '__executionOrder',
    '__attributes',
    '__attributesRaw',
]);

class Variable implements Watched {
    told: Encoded | undefined;
    reader: Call | undefined;
    /** For each object in its value, the variables that show it. */
    sharers: Set<Variable>[] = [];
    /** Its first value is in place, but the write is still to be noted. */
    isUnborn = false;
    private entered: Set<Variable>[] = [];
    private last: unknown;
    private readonly start: string;

    constructor(
        private readonly home: Variables,
        name: string,
        private readonly read: () => unknown,
    ) {
        const pointer = name.replaceAll('~', '~0').replaceAll('/', '~1');
        this.start = `${membersOf(home.line())},"fields":{${JSON.stringify(pointer)}:`;
    }

    takeChange(): Members | undefined {
        const value = this.read();
        const isSame = value === this.last && this.sharers.length === 0 && this.told !== undefined;
        if (isSame || this.isUnborn || this.home.isReleased) {
            return undefined;
        }
        this.last = value;
        this.entered = [];
        const now = this.home.context.encoder.variable(value, this.enters);
        if (this.entered.length !== this.sharers.length || this.entered.some((it, at) => it !== this.sharers[at])) {
            this.release();
            this.sharers = this.entered.map((holders) => holders.add(this));
            this.home.context.changes.watch(this);
        }
        if (same(now, this.told)) {
            return undefined;
        }
        this.told = now;
        return `${this.start}${typeof now === 'number' ? now : JSON.stringify(now)}}`;
    }

    release(): void {
        this.sharers.forEach((holders) => holders.delete(this));
        this.sharers = [];
    }

    private readonly enters = (object: object): boolean => {
        let holders = this.home.holders.get(object);
        if (!holders) {
            this.home.holders.set(object, (holders = new Set()));
        }
        return (holders.size < mostHolders || holders.has(this)) && this.entered.push(holders) > 0;
    };
}

/** A script's properties and attributes. Each gets an accessor, which sees every read and write, whoever makes it. */
export class Variables implements Watched {
    isReleased = false;
    private readonly variables = new Map<string, Variable>();
    private readonly restores = new Map<string, () => void>();
    private keyCount = 0;
    private isObserved = true;

    constructor(
        readonly context: Context,
        readonly holders: Holders,
        private readonly script: Script,
        private readonly object: TraceObject,
        private readonly component: number,
    ) {
        Object.keys(script.__scriptType.__attributes?.index ?? {}).forEach((name) => this.addAttribute(name));
        this.addNewProperties();
        context.changes.watch(this);
    }

    line(): Line {
        return { kind: 'values', object: this.object.id, component: this.component, type: 'Script' };
    }

    /** Reads the first values. That may name other entities, so it waits until the script's own has been introduced. */
    begin(): void {
        [...this.variables.values()].filter((it) => it.told === undefined).forEach((it) => it.takeChange());
    }

    /** Takes the present values as those that the script begins with. False if they are as told. */
    refresh(): boolean {
        return [...this.variables.values()].filter((variable) => variable.takeChange()).length > 0;
    }

    unobserved<T>(body: () => T): T {
        this.isObserved = false;
        try {
            return body();
        } finally {
            this.isObserved = true;
        }
    }

    all(): Line {
        const allFields = Object.fromEntries([...this.variables].map(([name, it]) => [name, it.told]));
        return { ...this.line(), allFields };
    }

    /** The script has just been given a property that it did not have. */
    added(name: string, entry: Callback): void {
        const variable = this.isReleased ? undefined : this.addProperty(name);
        if (variable) {
            this.keyCount++;
            variable.isUnborn = true;
            this.context.calls.write(entry, variable, this.object, () => undefined);
            variable.isUnborn = false;
        }
    }

    /** `delete` and `Object.defineProperty` pass no accessor. */
    takeChange(): Members | undefined {
        if (this.isReleased || Object.keys(this.script).length === this.keyCount) {
            return undefined;
        }
        const before = this.all();
        [...this.variables.keys()].filter((name) => !Object.hasOwn(this.script, name)).forEach((it) => this.drop(it));
        this.addNewProperties();
        this.refresh();
        return same(before, this.all()) ? undefined : membersOf(this.all());
    }

    release(): void {
        this.isReleased = true;
        this.context.changes.forget(this);
        this.restores.forEach((restore) => restore());
        [...this.variables.keys()].forEach((name) => this.drop(name));
    }

    private drop(name: string): void {
        const variable = this.variables.get(name);
        if (variable) {
            variable.release();
            this.context.changes.forget(variable);
            this.variables.delete(name);
            this.restores.delete(name);
        }
    }

    private addNewProperties(): void {
        const names = Object.keys(this.script);
        this.keyCount = names.length;
        names.forEach((name) => this.addProperty(name));
    }

    private addProperty(name: string): Variable | undefined {
        const own = Object.getOwnPropertyDescriptor(this.script, name);
        if (engineMembers.has(name) || !own?.writable || !own.configurable) {
            return undefined;
        }
        let value: unknown = own.value;
        const restore = (): unknown => Object.defineProperty(this.script, name, { ...own, value });
        return this.add(
            name,
            true,
            () => value,
            (next) => {
                value = next;
            },
            restore,
        );
    }

    /** A classic script's attribute has an accessor in its class, which converts the value and fires events. */
    private addAttribute(name: string): void {
        const { script } = this;
        const definer = definerOf(script, name);
        const set = definer && definer !== script ? Object.getOwnPropertyDescriptor(definer, name)?.set : undefined;
        if (set) {
            const write = (value: unknown): void =>
                this.context.calls.inEngine(undefined, () => set.call(script, value));
            this.add(
                name,
                false,
                () => script.__attributes?.[name],
                write,
                () => Reflect.deleteProperty(script, name),
            );
        }
    }

    private add(
        name: string,
        enumerable: boolean,
        read: () => unknown,
        write: (value: unknown) => void,
        restore: () => unknown,
    ): Variable {
        const { calls } = this.context;
        const variable = new Variable(this, name, read);
        const get = (): unknown => {
            const value = read();
            if (typeof value === 'function') {
                // Perhaps a callback, which the engine is about to call.
                return value;
            }
            const isShown = variable.sharers.length > 0 || (isObject(value) && this.holders.has(value));
            variable.reader = isShown || calls.isBusy ? calls.caller(get) : calls.scope?.call;
            if (isShown && calls.scope) {
                variable.sharers.forEach((holders) => holders.forEach((it) => calls.touch(it)));
                this.holders.get(value as object)?.forEach((it) => calls.touch(it));
            }
            return value;
        };
        const set = (value: unknown): void => {
            if (this.isObserved) {
                calls.write(set, variable, this.object, (call) => hasRead(call, variable.reader));
            }
            write(value);
        };
        this.drop(name);
        this.variables.set(name, variable);
        this.restores.set(
            name,
            () =>
                Object.getOwnPropertyDescriptor(this.script, name)?.get === get &&
                !Object.isSealed(this.script) &&
                restore(),
        );
        Reflect.defineProperty(this.script, name, { get, set, enumerable, configurable: true });
        return variable;
    }
}
