import type { AppBase } from 'playcanvas';
import { TraceBuffer } from './buffer.js';
import { Recorder } from './recorder.js';

export interface Options {
    /** The name of the download. `trace.jsonl` by default. */
    file?: string;
    /** The folder of the game's page, from where the trace will be kept. The same folder by default. */
    folder?: string;
    /** The oldest frames are dropped beyond this size. 64 MB by default. */
    maxBytes?: number;
    /** Whether the page gets a Save Trace button. True by default. */
    button?: boolean;
}

export interface Recording {
    /** Ends the trace, and takes out the recorder's hooks and its button. The trace can still be saved. */
    stop(): void;
    /** The trace so far. */
    blob(): Blob;
    /** Has the browser save the trace so far. */
    download(): void;
}

function pathOf(script: string): string {
    const page = new URL('.', globalThis.document?.baseURI ?? location.href).href;
    const path = script.startsWith(page) ? script.slice(page.length) : script.replace(/^\w+:\/\/[^/]*\//, '');
    try {
        return decodeURIComponent(path.replace(/[?#].*/, ''));
    } catch {
        return path;
    }
}

function addButton(save: () => void): HTMLElement {
    const button = document.createElement('button');
    button.textContent = 'Save Trace';
    button.title = 'Download the recording, to open in Framewalk';
    button.style.cssText = 'position:fixed;right:8px;bottom:8px;z-index:2147483647;padding:6px 12px;cursor:pointer';
    button.addEventListener('click', save);
    // The game must neither get the click nor lose the keyboard to the button.
    for (const event of ['mousedown', 'mouseup', 'click', 'pointerdown', 'pointerup', 'touchstart', 'touchend']) {
        button.addEventListener(event, (it) => it.stopPropagation());
    }
    button.addEventListener('mousedown', (it) => it.preventDefault());
    return (document.body ?? document.documentElement).appendChild(button);
}

/** Records an application's newest frames in memory, until it is stopped or destroyed. */
export function record(app: AppBase, options: Options = {}): Recording {
    const { file = 'trace.jsonl', folder = '.', maxBytes = 64e6, button = true } = options;
    if (!(maxBytes > 0)) {
        throw new RangeError(`framewalk: maxBytes must be a number above 0, not ${maxBytes}.`);
    }
    const buffer = new TraceBuffer(maxBytes);
    const recorder = new Recorder(app, {
        folder,
        pathOf,
        sink: buffer,
        open: (header) => {
            buffer.header = header;
        },
    });

    const listening = new AbortController();
    const { signal } = listening;
    globalThis.addEventListener('error', (event) => recorder.thrown(event.error ?? event.message), { signal });
    globalThis.addEventListener('unhandledrejection', (event) => recorder.thrown(event.reason), { signal });
    recorder.onStop(() => listening.abort());

    const blob = (): Blob =>
        new Blob(buffer.contents(recorder.flush('the trace was saved')), { type: 'application/jsonl' });
    const download = (): void => {
        const href = URL.createObjectURL(blob());
        Object.assign(document.createElement('a'), { href, download: file }).click();
        URL.revokeObjectURL(href);
    };
    // It outlasts an application that is destroyed, since that may be the moment of interest.
    const shown = button && globalThis.document ? addButton(download) : undefined;
    const stop = (): void => {
        recorder.stop('the recording was stopped');
        shown?.remove();
    };
    return { stop, blob, download };
}
