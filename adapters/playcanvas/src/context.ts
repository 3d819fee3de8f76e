import type { Calls } from './calls.js';
import type { Changes } from './changes.js';
import type { Encoder } from './encode.js';
import type { App } from './engine.js';
import type { Objects } from './objects.js';
import type { Patches } from './patches.js';
import type { Stack } from './stack.js';
import type { Stream } from './stream.js';

/** What the hooks of one recording share. */
export interface Context {
    app: App;
    calls: Calls;
    changes: Changes;
    encoder: Encoder;
    objects: Objects;
    patches: Patches;
    stack: Stack;
    stream: Stream;
}
