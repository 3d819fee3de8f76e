import type { Phase } from './profile.js';

/** A line of the trace, without its frame and phase. */
export type Line = Record<string, unknown>;

/** A line's members as JSON, without the braces. The lines of every frame are quicker to build as text. */
export type Members = string;

export function membersOf(line: Line): Members {
    return JSON.stringify(line).slice(1, -1);
}

export interface Sink {
    write(text: string): void;
    /** A point from which the trace could begin: `state` describes the game as `frame` has left it. */
    mayCut?(frame: number, state: () => Line[]): void;
}

const mostHeldLines = 10_000;

/** Numbers the records and keeps the frame and phase. Lines are held back: a call learns its source as it runs. */
export class Stream {
    phase: Phase = 'load';
    closed = false;
    private seq = 0;
    private lines: (Line | Members)[] = [];
    private text = '';
    private idle: Phase[] = [];
    private phaseIsTold = false;

    constructor(
        private readonly sink: Sink,
        public frame: number,
    ) {}

    print(line: Line | Members): void {
        if (this.closed) {
            return;
        }
        if (!this.phaseIsTold) {
            this.phaseIsTold = true;
            this.lines.push({ kind: 'phase', idle: this.takeIdle() });
        }
        if (this.lines.push(line) > mostHeldLines) {
            this.flush();
        }
    }

    record(line: Line): number {
        line.seq = this.seq;
        this.print(line);
        return this.seq++;
    }

    enter(phase: Phase): void {
        this.serialize();
        if (!this.phaseIsTold) {
            this.idle.push(this.phase);
        }
        this.phase = phase;
        this.phaseIsTold = false;
    }

    endFrame(seconds: number | undefined, cutShort: boolean): void {
        if (!this.phaseIsTold) {
            this.idle.push(this.phase);
        }
        this.lines.push({ kind: 'frame', seconds, cutShort: cutShort || undefined, idle: this.takeIdle() });
        this.flush();
        this.frame++;
        this.phase = 'events';
        this.phaseIsTold = false;
    }

    flush(): void {
        this.serialize();
        const text = this.text;
        this.text = '';
        if (text && !this.closed) {
            this.sink.write(text);
        }
    }

    /** The lines that would end the trace here. A frame in which nothing has happened yet is left out. */
    ending(message: string): string {
        const begun = this.phaseIsTold || this.phase !== 'events';
        const frame = { frame: this.frame, phase: this.phase, kind: 'frame', cutShort: this.phase !== 'load' };
        const end = { kind: 'end', frame: begun ? this.frame : this.frame - 1, message };
        return (begun ? [frame, end] : [end]).map((line) => `${JSON.stringify(line)}\n`).join('');
    }

    private takeIdle(): Phase[] | undefined {
        return this.idle.length > 0 ? this.idle.splice(0) : undefined;
    }

    private serialize(): void {
        const start = `{"frame":${this.frame},"phase":"${this.phase}",`;
        for (const line of this.lines) {
            this.text += `${start}${typeof line === 'string' ? line : membersOf(line)}}\n`;
        }
        this.lines = [];
    }
}
