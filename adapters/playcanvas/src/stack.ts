import type { App, Callback } from './engine.js';

export interface StackFrame {
    /** Libraries count as the game's code only where no line of the game itself is to be found. */
    code: 'game' | 'library' | 'engine' | 'recorder';
    name: string;
    source: string;
    /** Where the function begins. Only V8 tells. */
    start?: string;
}

interface RawFrame {
    file: string;
    line: number;
    name: string;
    firstLine?: number | null;
}

/** Reads a stack as V8 (`at f (file:1:2)`) or the other browsers (`f@file:1:2`) print it. */
function parse(stack: string): RawFrame[] {
    const frames = stack.matchAll(/^(?:\s+at (?:(.*?) \()?|([^@\s]*)@)(.+):(\d+):\d+\)?$/gm);
    return [...frames].map((it) => ({ name: it[1] ?? it[2] ?? '', file: it[3] ?? '', line: Number(it[4]) }));
}

const keepCallSites = (_: Error, sites: NodeJS.CallSite[]): NodeJS.CallSite[] => sites;

function capture(below: Callback | undefined, depth: number): RawFrame[] {
    const { prepareStackTrace, stackTraceLimit } = Error;
    const holder: { stack?: string | NodeJS.CallSite[] } = {};
    Error.prepareStackTrace = keepCallSites;
    Error.stackTraceLimit = depth;
    Error.captureStackTrace?.(holder, below);
    const stack = holder.stack ?? new Error().stack ?? '';
    Error.prepareStackTrace = prepareStackTrace;
    Error.stackTraceLimit = stackTraceLimit;
    return typeof stack === 'string'
        ? parse(stack)
        : stack
              .filter((site) => !site.isAsync())
              .map((site) => ({
                  file: site.getFileName() ?? '',
                  line: site.getLineNumber() ?? 0,
                  name: site.getFunctionName() ?? '',
                  firstLine: site.getEnclosingLineNumber(),
              }));
}

/** The folder of a package that is loaded module by module, or its file if that holds nothing of the game. */
function homeOf(file: string, module: string, packageName: string): string | undefined {
    if (file.endsWith(module)) {
        return file.slice(0, 1 - module.length);
    }
    return new RegExp(`/node_modules/|/${packageName}([.-](stable|min|dbg|prf|[\\d.]+))*\\.m?js(\\?|$)`).test(file)
        ? file
        : undefined;
}

/** Finds the game's lines on the call stack. */
export class Stack {
    private readonly files = new Map<string, { code: StackFrame['code']; path: string }>();
    private readonly recorderHome: string | undefined;
    private engineHome: string | undefined;

    constructor(
        app: App,
        private readonly pathOf: (file: string) => string,
    ) {
        this.recorderHome = homeOf(capture(undefined, 1)[0]?.file ?? '', '/stack.js', 'framewalk-playcanvas');
        const probe = (): void => {
            this.engineHome = homeOf(capture(undefined, 3)[2]?.file ?? '', '/scene/graph-node.js', 'playcanvas');
        };
        app.root.forEach.call({ _children: [] }, probe);
    }

    /** False if the engine is bundled into one file with the game. */
    get knowsEngine(): boolean {
        return this.engineHome !== undefined;
    }

    /** The callers of `entry`, innermost first. Native code and the runtime's own are left out. */
    frames(entry: Callback, depth: number): StackFrame[] {
        return this.classified(capture(entry, depth));
    }

    /** Each frame costs time, so the whole stack is read only if the direct caller is not the game. */
    lineOf(entry: Callback): string | undefined {
        const caller = this.frames(entry, 1)[0];
        return caller?.code === 'game' ? caller.source : gameLineIn(this.frames(entry, 16));
    }

    lineOfError(error: unknown): string | undefined {
        const stack = error instanceof Error ? error.stack : undefined;
        return typeof stack === 'string' ? gameLineIn(this.classified(parse(stack))) : undefined;
    }

    private classified(frames: RawFrame[]): StackFrame[] {
        return frames
            .filter(({ file }) => file && !file.startsWith('node:'))
            .map(({ file, line, name, firstLine }) => {
                const { code, path } = this.files.get(file) ?? this.learn(file);
                return { code, name, source: `${path}:${line}`, start: firstLine ? `${path}:${firstLine}` : undefined };
            });
    }

    private learn(file: string): { code: StackFrame['code']; path: string } {
        const isIn = (home: string | undefined): boolean => home !== undefined && file.startsWith(home);
        const path = this.pathOf(file);
        const code = isIn(this.recorderHome)
            ? 'recorder'
            : isIn(this.engineHome)
              ? 'engine'
              : path.includes('node_modules/')
                ? 'library'
                : 'game';
        this.files.set(file, { code, path });
        return { code, path };
    }
}

export function isUserCode(frame: StackFrame): boolean {
    return frame.code === 'game' || frame.code === 'library';
}

export function gameLineIn(frames: StackFrame[]): string | undefined {
    return (frames.find((it) => it.code === 'game') ?? frames.find(isUserCode))?.source;
}
