import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AppBase } from 'playcanvas';
import { Recorder } from './recorder.js';

export interface Options {
    /** The trace to write. `trace.jsonl` by default. */
    file?: string;
    /** The folder with the game's scripts and images. The working directory by default. */
    folder?: string;
}

export interface Recording {
    /** Ends the trace, and takes the recorder's hooks out. */
    stop(): void;
}

/** Records an application to a file, frame by frame, until it is stopped or destroyed or the process ends. */
export function record(app: AppBase, { file = 'trace.jsonl', folder = '.' }: Options = {}): Recording {
    const game = path.resolve(folder);
    const traceFolder = path.dirname(path.resolve(file));
    const relative = (from: string, to: string): string => path.relative(from, to).replaceAll(path.sep, '/') || '.';
    const cannotWrite = (error: unknown): string => `framewalk: cannot write ${file}: ${(error as Error).message}`;
    let descriptor = -1;

    const recorder: Recorder = new Recorder(app, {
        folder: relative(traceFolder, game),
        pathOf: (script) => relative(game, script.startsWith('file:') ? fileURLToPath(script) : script),
        open(header) {
            try {
                mkdirSync(traceFolder, { recursive: true });
                descriptor = openSync(file, 'w');
                writeFileSync(descriptor, header);
            } catch (error) {
                throw new Error(cannotWrite(error), { cause: error });
            }
        },
        sink: {
            write(text) {
                try {
                    writeFileSync(descriptor, text);
                } catch (error) {
                    // The game goes on.
                    recorder.abandon();
                    console.error(`${cannotWrite(error)}. The recording has stopped.`);
                }
            },
        },
    });

    // A monitor only watches: the process ends as it would have.
    const onError = (error: unknown): void => recorder.thrown(error);
    const onExit = (status: number): void =>
        recorder.stop(status === 0 ? 'the game quit' : `the game ended with status ${status}`);
    process.on('uncaughtExceptionMonitor', onError).on('exit', onExit);
    recorder.onStop(() => {
        process.off('uncaughtExceptionMonitor', onError).off('exit', onExit);
        closeSync(descriptor);
    });
    return { stop: () => recorder.stop('the recording was stopped') };
}
