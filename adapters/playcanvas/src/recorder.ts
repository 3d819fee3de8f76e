import { Calls } from './calls.js';
import { Changes } from './changes.js';
import { Components } from './components.js';
import type { Context } from './context.js';
import { Encoder } from './encode.js';
import { type App, checkedApp } from './engine.js';
import { Events } from './events.js';
import { hookFrames } from './frames.js';
import { hookHierarchy } from './hierarchy.js';
import { Objects } from './objects.js';
import { Patches } from './patches.js';
import { hookConsole } from './prints.js';
import { profile } from './profile.js';
import { hookScripts } from './scripts.js';
import { Stack } from './stack.js';
import { type Line, type Sink, Stream } from './stream.js';
import { hookTimers } from './timers.js';
import { hookTransforms } from './transforms.js';

/** What differs between Node and a browser. */
export interface Host {
    /** The game's folder, from the trace's own. */
    folder: string;
    /** A script's path in that folder, from its URL or file name. */
    pathOf(file: string): string;
    /** Called once the engine is known to be recordable. `header` is the trace's first lines. */
    open(header: string): void;
    sink: Sink;
}

const recorded = Symbol.for('framewalk.recorded');

/** One application's recording. */
export class Recorder {
    private readonly context: Context;
    private readonly pendingTimers: () => Line[];

    constructor(
        candidate: unknown,
        private readonly host: Host,
    ) {
        const app = checkedApp(candidate);
        if (recorded in app) {
            throw new Error('framewalk: this application is being recorded already.');
        }
        const { root } = app;
        const patches = new Patches();
        const stream = new Stream(host.sink, app.frame);
        const changes = new Changes(stream);
        const objects = new Objects(app, stream, changes);
        const stack = new Stack(app, (file) => host.pathOf(file));
        const calls = new Calls(
            stream,
            changes,
            stack,
            () => ({ object: objects.get(root) }),
            () => this.idle(),
        );
        const encoder = new Encoder(app, (it) => (it._app === app ? objects.get(it).id : objects.find(it)?.id));
        const context = (this.context = { app, calls, changes, encoder, objects, patches, stack, stream });
        try {
            const components = new Components(context);
            hookHierarchy(context);
            hookTransforms(context);
            hookScripts(context, components);
            hookConsole(context);
            this.pendingTimers = hookTimers(context);
            this.hookEventsAndFrames(components);
            const header = [
                { ...profile, folder: host.folder },
                { kind: 'scene', frame: app.frame, flat: false },
            ];
            host.open(header.map((line) => `${JSON.stringify(line)}\n`).join(''));
            Object.defineProperty(app, recorded, { configurable: true });
            patches.onUndo(() => Reflect.deleteProperty(app, recorded));
            patches.onUndo(() => objects.releaseAll());
            objects.get(root);
        } catch (error) {
            patches.undo();
            throw error;
        }
    }

    onStop(action: () => void): void {
        this.context.patches.onUndo(action);
    }

    /** An error that nothing has caught. */
    thrown(error: unknown): void {
        this.context.calls.thrown(error);
    }

    /** Hands the sink all that is recorded, and gives the lines that would end the trace here. */
    flush(message: string): string {
        const { calls, stream } = this.context;
        if (stream.closed) {
            return '';
        }
        calls.settle();
        stream.flush();
        return stream.ending(message);
    }

    stop(message: string): void {
        const ending = this.flush(message);
        if (!this.context.stream.closed) {
            this.host.sink.write(ending);
            this.abandon();
        }
    }

    /** Takes the hooks out, and prints nothing more. */
    abandon(): void {
        this.context.stream.closed = true;
        this.context.patches.undo();
    }

    private hookEventsAndFrames(components: Components): void {
        const { app, patches } = this.context;
        // The frame's hook on `fire` comes second and so runs first: a phase begins before its handlers are called.
        const events = new Events(this.context, components);
        events.systemStep = hookFrames(this.context, () => this.idle());
        patches.hook<App>(app, 'destroy', (self, args, next) => {
            const result = next(self, args);
            if (self === app && !app.root) {
                // In a frame, the engine only takes note.
                this.stop('the application was destroyed');
            }
            return result;
        });
    }

    /** Between frames nothing is held back, for the next frame may never come. */
    private idle(): void {
        const { objects, stream } = this.context;
        if (stream.phase === 'events' || stream.phase === 'load') {
            stream.flush();
        }
        if (stream.phase === 'events' && !stream.closed) {
            this.host.sink.mayCut?.(stream.frame - 1, () => [...objects.snapshot(), ...this.pendingTimers()]);
        }
    }
}
