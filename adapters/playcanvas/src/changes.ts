import { type Line, type Members, membersOf, type Stream } from './stream.js';

/** A value of the game, with a copy of what the trace last said of it. */
export interface Watched {
    /** The `values` line that brings the trace up to date, or a warning if it cannot be. None without a change. */
    takeChange(): Members | Line | undefined;
}

export interface Write {
    source?: string;
    relative?: boolean;
}

/** `by` or `byEngine`. A function, since code outside all callbacks gets a call only once it changes something. */
export type Writer = () => { by?: number; byEngine?: string };

const checksPerFrame = 8000;
const mostSuspects = 8;

/**
 * Finds who changed what. Hooks tell which values the running code has touched, but a change through a kept reference
 * passes no hook. So a small game has all its values compared after every call. A large one has them compared once a
 * frame; what is found then has no writer, and is compared after every call from then on.
 */
export class Changes {
    private readonly all = new Set<Watched>();
    private readonly suspects = new Set<Watched>();
    private readonly touched = new Map<Watched, Write>();
    private checksWanted = 0;
    private comparesAll = true;

    constructor(private readonly stream: Stream) {}

    watch(value: Watched): void {
        this.all.add(value);
    }

    forget(value: Watched): void {
        this.all.delete(value);
        this.suspects.delete(value);
    }

    /**
     * Comes before the running code writes `value` or is handed a reference to it. `isCall` says that nothing else
     * has run since the last `settle`.
     */
    touch(value: Watched, isCall: boolean): Write {
        let write = this.touched.get(value);
        if (!write) {
            if (!isCall || !(this.comparesAll || this.suspects.has(value))) {
                this.reportUnseen(value);
            }
            this.touched.set(value, (write = {}));
        }
        return write;
    }

    /** Prints what has changed since the last time, as the work of `writer`. */
    settle(writer: Writer | undefined, isCall: boolean): void {
        if (this.touched.size > 0) {
            this.touched.forEach((write, value) => this.report(value, writer, write));
            this.touched.clear();
        }
        this.checksWanted += this.all.size;
        this.comparesAll &&= this.checksWanted <= checksPerFrame;
        for (const value of this.comparesAll ? this.all : this.suspects) {
            this.report(value, isCall ? writer : undefined);
        }
    }

    endFrame(): void {
        this.all.forEach((value) => this.reportUnseen(value));
        this.comparesAll = this.checksWanted <= checksPerFrame;
        this.checksWanted = 0;
    }

    private reportUnseen(value: Watched): void {
        if (this.report(value, undefined) && this.suspects.add(value).size > mostSuspects) {
            const [oldest] = this.suspects;
            this.suspects.delete(oldest as Watched);
        }
    }

    private report(value: Watched, writer: Writer | undefined, write?: Write): boolean {
        const line = value.takeChange();
        if (typeof line === 'string') {
            const who = writer?.();
            const by = !who ? '' : who.by === undefined ? `,${membersOf(who)}` : `,"by":${who.by}`;
            const relative = write?.relative === undefined ? '' : `,"relative":${write.relative}`;
            const source = write?.source === undefined ? '' : `,"source":${JSON.stringify(write.source)}`;
            this.stream.print(line + by + relative + source);
        } else if (line) {
            this.stream.record({ ...line, ...writer?.(), source: write?.source });
        }
        return line !== undefined;
    }
}
