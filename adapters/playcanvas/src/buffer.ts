import type { Line, Sink } from './stream.js';

type Chunk = Uint8Array<ArrayBuffer>;

/** A stretch of the trace, with the lines that describe the game where it begins. */
interface Segment {
    frame: number;
    state: string;
    chunks: Chunk[];
    size: number;
}

const segmentsPerBuffer = 8;
const links = ['by', 'cause', 'of', 'inside'];
const objectFields = ['object', 'sender', 'other', 'parent'];

/** Keeps the newest part of a trace. */
export class TraceBuffer implements Sink {
    header = '';
    private newest: Segment = { frame: 0, state: '', chunks: [], size: 0 };
    private readonly older: Segment[] = [];

    constructor(private readonly maxBytes: number) {}

    write(text: string): void {
        const chunk = new TextEncoder().encode(text); // A string would keep the pieces that it was joined from.
        this.newest.chunks.push(chunk);
        this.newest.size += chunk.length;
    }

    mayCut(frame: number, describe: () => Line[]): void {
        if (this.newest.size - this.newest.state.length > this.maxBytes / segmentsPerBuffer) {
            const state = JSON.stringify(describe());
            this.older.push(this.newest);
            this.newest = { frame, state, chunks: [], size: state.length };
        }
        const size = (): number => this.older.reduce((sum, it) => sum + it.size, this.newest.size);
        while (this.older.length > 0 && size() > this.maxBytes) {
            this.older.shift();
        }
    }

    /** A whole trace, in pieces. */
    contents(ending: string): (string | Chunk)[] {
        const segments = [...this.older, this.newest];
        const chunks = [...segments.flatMap((it) => it.chunks), new TextEncoder().encode(ending)];
        const { frame, state } = segments[0] ?? this.newest;
        return state ? this.restarted(frame, JSON.parse(state), chunks) : [this.header, ...chunks];
    }

    /** Puts the state in the place of the dropped frames, and numbers the records afresh. */
    private restarted(frame: number, state: Line[], chunks: Chunk[]): string[] {
        const [profile, scene] = parse(new TextEncoder().encode(this.header));
        const message = `The recording's buffer was full, so all before the end of frame ${frame} was dropped.`;
        const start = [
            scene,
            { kind: 'phase' },
            { seq: -1, kind: 'log', message },
            ...destroyedBefore(state, chunks),
            ...state,
            { kind: 'frame' },
        ].map((line) => ({ ...line, frame, phase: 'load' }));

        const numbers = new Map<unknown, number>();
        let count = 0;
        const print = (lines: Line[]): string =>
            lines
                .map((line) => {
                    links.forEach((link) => {
                        line[link] = line[link] === undefined ? undefined : numbers.get(line[link]);
                    });
                    if ('seq' in line) {
                        numbers.set(line.seq, count);
                        line.seq = count++;
                    }
                    return `${JSON.stringify(line)}\n`;
                })
                .join('');
        return [print([profile as Line, ...start]), ...chunks.map((chunk) => print(parse(chunk)))];
    }
}

function parse(chunk: Chunk): Line[] {
    return new TextDecoder()
        .decode(chunk)
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
}

/** A timer or a handler may outlive its entity. Left unmentioned, that would pass for a living one. */
function destroyedBefore(state: Line[], chunks: Chunk[]): Line[] {
    const introduced = new Set<unknown>();
    const named = new Set<unknown>();
    const note = (line: Line): void => {
        if (line.kind === 'object') {
            introduced.add(line.object);
        }
        objectFields.forEach((field) => line[field] === undefined || named.add(line[field]));
    };
    state.forEach(note);
    chunks.forEach((chunk) => parse(chunk).forEach(note));
    return [...named]
        .filter((object) => !introduced.has(object))
        .flatMap((object) => [
            { kind: 'object', object },
            { seq: -1, kind: 'transition', transition: 'created', object },
            { kind: 'note', note: 'handles', object, callbacks: [] },
            { seq: -1, kind: 'transition', transition: 'destroyed', object },
        ]);
}
