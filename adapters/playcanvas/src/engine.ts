// The engine as the recorder sees it, private members included. Its classes are reached through the application and
// never imported, so that the recorder hooks the build that the game runs on.

export const testedVersion = '2.24.3';

export type Callback = (this: unknown, ...args: unknown[]) => unknown;

export interface Vector {
    x: number;
    y: number;
    z: number;
    w?: number;
}
export interface Color {
    r: number;
    g: number;
    b: number;
}

export interface Subscription {
    handler: Emitter;
    name: string;
    callback: Callback;
    scope: unknown;
}
export interface Emitter {
    _callbacks: Map<string, Subscription[]>;
}

/** An Entity, or a plain GraphNode, which has neither components nor an application. */
export interface Entity extends Emitter {
    name: string;
    enabled: boolean;
    localPosition: Vector;
    localRotation: Vector;
    localScale: Vector;
    position: Vector;
    script?: ScriptComponent;
    c?: Record<string, Component>;
    _app?: App;
    _parent: Entity | null;
    _children: Entity[];
    _enabled: boolean;
    _destroying?: boolean;
    _template?: boolean;
    forEach(visit: (node: Entity) => void): void;
}

export interface System {
    id: string;
    app: App;
    store: object;
    ComponentType: { prototype: object };
}
export interface Component extends Emitter {
    entity: Entity;
    system: System;
    enabled: boolean;
}

export interface ScriptComponent extends Component {
    _scripts: Script[];
    _scriptsIndex: Record<string, { awaiting?: boolean; instance?: Script } | undefined>;
}

export interface Script extends Emitter {
    [member: string]: unknown;
    app: App;
    entity: Entity;
    _enabled: boolean;
    _destroyed?: boolean;
    __attributes?: Record<string, unknown>;
    __scriptType: { __name: string; __attributes?: { index: object } };
}

export interface App extends Emitter {
    root: Entity;
    frame: number;
    systems: Emitter & { list: System[]; script?: System; anim?: System; element?: System };
    scene: { ambientLight: Color; immediate: object };
    scripts: object;
    keyboard: unknown;
    mouse: unknown;
    touch: unknown;
    _inFrameUpdate: boolean;
}

export function isObject(value: unknown): value is Record<string, unknown> {
    return typeof value === 'object' && value !== null;
}

export function isEntity(value: unknown): value is Entity {
    return isObject(value) && '_enabledInHierarchy' in value;
}

export function isScript(value: unknown): value is Script {
    return isObject(value) && '__scriptType' in value;
}

export function isComponent(value: unknown): value is Component {
    return isObject(value) && 'onPostStateChange' in value && 'system' in value;
}

export function isSystem(value: unknown): value is System {
    return isObject(value) && 'ComponentType' in value;
}

/** By the engine's own rule, which also gives a new Entity its application: the last one made or ticked. */
export function isCurrent(app: App): boolean {
    return (app.constructor as unknown as { getApplication(): unknown }).getApplication() === app;
}

export function unsupported(missing: string): Error {
    return new Error(
        `framewalk: cannot record this version of PlayCanvas, since it has no ${missing}. ` +
            `The recorder was tested with ${testedVersion}.`,
    );
}

/** Checks the fields that are read. A method is checked as it is hooked. */
export function checkedApp(candidate: unknown): App {
    if (!isObject(candidate) || !('root' in candidate) || !('systems' in candidate)) {
        throw new TypeError('framewalk: record() takes a PlayCanvas application as its first argument.');
    }
    if (!candidate.root || !candidate.scene) {
        throw new Error('framewalk: the application is destroyed, or its init() has not been called yet.');
    }
    const app = candidate as unknown as App;
    const fields: [object, string[]][] = [
        [app, ['_callbacks', '_inFrameUpdate']],
        [app.root, ['_app', '_parent', '_children', '_enabled', '_enabledInHierarchy', '_destroying', 'localPosition']],
    ];
    for (const [owner, names] of fields) {
        const missing = names.find((name) => !(name in owner));
        if (missing) {
            throw unsupported(missing);
        }
    }
    return app;
}
