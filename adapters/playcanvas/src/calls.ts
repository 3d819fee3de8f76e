import type { Changes, Watched, Writer } from './changes.js';
import type { Callback } from './engine.js';
import { callbacks, type RequestName } from './profile.js';
import { isUserCode, type Stack, type StackFrame } from './stack.js';
import type { Line, Stream } from './stream.js';

/** Whose code a call runs: a script's, or else an entity's. */
export interface Owner {
    object: { id: string; enabled: boolean };
    component?: number;
}

/** A timer that has just fired, and so may have resumed the functions that were running when it was set. */
export interface Wakeup {
    cause: number;
    owner: Owner;
    functions: (string | undefined)[];
}

export interface Call {
    owner: Owner;
    line: Line;
    seq?: number;
    callback?: Callback;
    /** For code that no hook has called, its outermost function. Such a call has no known beginning or end. */
    outside?: string;
}

/** What is running: a call or a part of the engine, and within either perhaps a method of the engine. */
interface Scope {
    call?: Call;
    byEngine?: string;
    inEngine?: boolean;
    cause?: number;
}

/** A line costs microseconds. A crowd that runs one script shares these, for the writes to its own values. */
const linesPerCallbackAndFrame = 32;

/** A function's name, kept apart from the script methods that the engine itself calls. */
export function callName(name: string, kind: string): string {
    const plain = name.replace(/^(bound )+/, '').replace(/^.*\./, '');
    return callbacks.some((it) => it.name === plain) ? `${plain} (${kind})` : plain || `anonymous ${kind}`;
}

/** Unknown for code outside the frame, whose reads are not all seen. */
export function hasRead(call: Call, reader: object | undefined): boolean | undefined {
    return reader === call || (call.outside === undefined ? false : undefined);
}

/** Knows who is running, and prints calls and requests in their name. */
export class Calls {
    wakeup: Wakeup | undefined;
    private scopes: Scope[] = [];
    private readonly sources = new WeakMap<Callback, string | undefined>();
    private readonly linesTaken = new Map<Callback | undefined, number>();
    private lastError: unknown = this;

    constructor(
        private readonly stream: Stream,
        private readonly changes: Changes,
        private readonly stack: Stack,
        private readonly root: () => Owner,
        private readonly onIdle: () => void,
    ) {}

    get scope(): Scope | undefined {
        return this.scopes[this.scopes.length - 1];
    }

    /** False between frames, unless a timer or a handler runs. */
    get isBusy(): boolean {
        const scope = this.scope;
        return scope !== undefined && (scope.inEngine === true || scope.call?.outside === undefined);
    }

    /** Runs a function of the game as a call. */
    call<T>(owner: Owner, line: Line, callback: Callback, body: () => T): T {
        this.settle();
        line.inside = this.scope?.call && this.seqOf(this.scope.call);
        line.source = this.sources.get(callback);
        const call = { owner, line, callback };
        this.lastError = this.isBusy ? this.lastError : this;
        this.seqOf(call);
        return this.within({ call }, body);
    }

    engine<T>(byEngine: string, body: () => T): T {
        this.settle();
        return this.within({ byEngine }, body);
    }

    /** Runs a part of the frame. Whatever has called it, such as the timer that drives the game, is over. */
    frame<T>(body: () => T): T {
        this.settle();
        this.scopes = [];
        this.wakeup = undefined;
        this.lastError = this;
        this.linesTaken.clear();
        return this.within({ byEngine: 'the engine' }, body);
    }

    /**
     * Runs a method of the engine as a request. One that the engine calls on its way is part of the outer request.
     * `body` gets the request's seq.
     */
    request<T>(entry: Callback, request: RequestName, fields: Line, body: (cause: number | undefined) => T): T {
        const outer = this.scope;
        if (outer?.inEngine) {
            return body(outer.cause);
        }
        const cause = this.ask(entry, request, fields);
        return this.inEngine(cause, () => body(cause));
    }

    inEngine<T>(cause: number | undefined, body: () => T): T {
        const scopes = this.scopes;
        scopes.push({ call: this.scope?.call, byEngine: this.scope?.byEngine, inEngine: true, cause });
        const depth = scopes.length;
        try {
            return body();
        } finally {
            if (!this.scope?.call && !this.scope?.byEngine) {
                this.settle();
            }
            scopes.length = Math.min(scopes.length, depth - 1);
        }
    }

    /** Prints a request by whoever has called `entry`. */
    ask(entry: Callback, request: RequestName, fields: Line, source?: string): number {
        const call = this.caller(entry);
        const line: Line = { seq: -1, kind: 'request', request, ...fields, ...this.writer(call) };
        line.source = call && (source ?? this.stack.lineOf(entry));
        return this.stream.record(line);
    }

    /** The call that has reached `entry`. None if the engine acts by itself. */
    caller(entry: Callback): Call | undefined {
        if (!this.isBusy) {
            return this.outsideCall(this.stack.frames(entry, 64).filter(isUserCode).at(-1));
        }
        const call = this.scope?.call;
        if (call?.callback && !this.scope?.inEngine && !this.sources.has(call.callback)) {
            const frames = this.stack.frames(entry, 64);
            const called = frames.slice(
                0,
                Math.max(
                    0,
                    frames.findIndex((it) => it.code === 'recorder'),
                ),
            );
            call.line.source = called.filter(isUserCode).at(-1)?.start;
            this.sources.set(call.callback, call.line.source as string | undefined);
        }
        return call;
    }

    /** The running code may change `value` in place from now on. */
    touch(value: Watched): void {
        this.changes.touch(value, this.isExact);
    }

    /** Comes before a write. `relative` is asked only if this is the call's first write of the value. */
    write(entry: Callback, value: Watched, object: object, relative: (call: Call) => boolean | undefined): void {
        const call = this.caller(entry);
        const write = this.changes.touch(value, this.isExact);
        if (!call) {
            return;
        }
        if (!('source' in write)) {
            write.relative = relative(call);
        }
        const taken = call.owner.object === object && call.callback ? (this.linesTaken.get(call.callback) ?? 0) : -1;
        write.source = taken < linesPerCallbackAndFrame ? this.stack.lineOf(entry) : undefined;
        if (taken >= 0) {
            this.linesTaken.set(call.callback, taken + 1);
        }
    }

    /** Prints the changes that the running code has made so far. */
    settle(): void {
        const scope = this.scope;
        this.changes.settle(scope && (() => this.writer(scope.call)), this.isExact);
    }

    message(kind: 'log' | 'warning' | 'error', message: string, source?: string, call?: Call): void {
        this.stream.record({
            seq: -1,
            kind,
            message,
            source,
            object: call?.owner.object.id,
            by: call && this.seqOf(call),
        });
    }

    /** An error is printed once, by the innermost call that it passes. */
    thrown(error: unknown, call?: Call): void {
        if (error !== this.lastError) {
            this.lastError = error;
            const text =
                error instanceof Error
                    ? `${error.name}: ${error.message}`
                    : `Thrown: ${Object(error) === error ? 'an object that is no Error' : String(error)}`;
            this.message('error', text, this.stack.lineOfError(error), call);
        }
    }

    endOutsideCall(): void {
        if (this.scope && !this.isBusy) {
            this.settle();
            this.scopes.pop();
        }
    }

    private get isExact(): boolean {
        return this.scope !== undefined && this.scope.call?.outside === undefined;
    }

    private writer(call: Call | undefined): ReturnType<Writer> {
        return call ? { by: this.seqOf(call) } : { byEngine: this.scope?.byEngine ?? 'the engine' };
    }

    private seqOf(call: Call): number {
        if (call.seq === undefined) {
            const { object, component } = call.owner;
            const type = component === undefined ? undefined : 'Script';
            const enabled = object.enabled ? undefined : false;
            call.line = Object.assign(
                { seq: -1, kind: 'call', object: object.id, component, type, enabled },
                call.line,
            );
            call.seq = this.stream.record(call.line);
        }
        return call.seq;
    }

    private within<T>(scope: Scope, body: () => T): T {
        const scopes = this.scopes;
        const depth = scopes.push(scope);
        try {
            return body();
        } catch (error) {
            this.thrown(error, scope.call);
            throw error;
        } finally {
            this.settle();
            scopes.length = Math.min(scopes.length, depth - 1);
            if (!this.scope) {
                this.onIdle();
            }
        }
    }

    /** Start-up code, a DOM listener, or an async function after an `await`. It ends with its task at the latest. */
    private outsideCall(outermost: StackFrame | undefined): Call | undefined {
        const outside = outermost && (outermost.start ?? outermost.name);
        if (outside !== undefined && this.scope?.call?.outside === outside) {
            return this.scope.call;
        }
        this.settle();
        this.scopes.pop();
        if (!outermost) {
            return undefined;
        }
        const resumed = outermost.start && this.wakeup?.functions.includes(outermost.start) ? this.wakeup : undefined;
        const name = resumed
            ? `${outermost.name.replace(/^.*\./, '') || 'async function'} (resumed)`
            : outermost.name
              ? callName(outermost.name, 'function')
              : `code in ${outermost.source.replace(/:\d+$/, '')}`;
        const line = { call: name, source: outermost.start ?? outermost.source, cause: this.wakeup?.cause };
        const call = { owner: resumed?.owner ?? this.root(), line, outside };
        this.scopes.push({ call });
        queueMicrotask(() => {
            if (this.scope?.call === call) {
                this.endOutsideCall();
                this.onIdle();
            }
        });
        return call;
    }
}
