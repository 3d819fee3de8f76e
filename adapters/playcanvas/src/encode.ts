import { type App, type Color, type Entity, isComponent, isEntity, isObject, isScript, type Vector } from './engine.js';

/** A value as the trace has it, with its tags. */
export type Encoded = boolean | number | string | Encoded[] | { [key: string]: Encoded };

const tags = ['object', 'prefab', 'color', 'file', 'rect', 'callbacks', 'opaque', 'number', 'list', 'vector', 'table'];
const mostLetters = 500;
const mostMembersOfClass = 24;

function encodeNumber(value: number): Encoded {
    return Number.isFinite(value) ? value : { number: Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf' };
}

function encodeVector(x: number, y: number, z: number): Encoded {
    return Number.isFinite(x + y + z) ? [x, y, z] : { vector: [x, y, z].map(encodeNumber) };
}

export function encodeColor({ r, g, b }: Color): Encoded {
    const byte = (part: number): number => Math.round(Math.min(Math.max(part, 0), 1) * 255);
    return { color: `#${((1 << 24) | (byte(r) << 16) | (byte(g) << 8) | byte(b)).toString(16).slice(1)}` };
}

export function same(a: unknown, b: unknown): boolean {
    if (a === b || !isObject(a) || !isObject(b)) {
        return Object.is(a, b) || a === b;
    }
    if (Array.isArray(a) || Array.isArray(b)) {
        return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((it, at) => same(it, b[at]));
    }
    let count = 0;
    for (const key in a) {
        if (!same(a[key], b[key])) {
            return false;
        }
        count++;
    }
    return count === Object.keys(b).length;
}

/** One walk through a value: how many more parts it may list, and who wants to know the objects that it enters. */
interface Walk {
    left: number;
    enters?: (object: object) => boolean;
}

/** Copies the game's values, within limits, without running a getter or any other code of the game. */
export class Encoder {
    private readonly vectorClass: object;
    private readonly colorClass: object;

    constructor(
        app: App,
        private readonly idOf: (entity: Entity) => string | undefined,
    ) {
        this.vectorClass = Object.getPrototypeOf(app.root.localPosition);
        this.colorClass = Object.getPrototypeOf(app.scene.ambientLight);
    }

    /** `enters` may refuse an object. */
    variable(value: unknown, enters: (object: object) => boolean): Encoded {
        return this.guarded(value, 4, { left: 200, enters });
    }

    short(value: unknown): Encoded {
        return this.guarded(value, 2, { left: 12 });
    }

    private guarded(value: unknown, depth: number, walk: Walk): Encoded {
        try {
            return this.encode(value, depth, walk);
        } catch {
            // A proxy may refuse to be looked at.
            return { opaque: 'unreadable' };
        }
    }

    private encode(value: unknown, depth: number, walk: Walk): Encoded {
        switch (typeof value) {
            case 'number':
                return encodeNumber(value);
            case 'boolean':
                return value;
            case 'string':
                return value.length > mostLetters ? `${value.slice(0, mostLetters).replace(/\p{Cs}$/u, '')}…` : value;
            case 'function':
                return { opaque: 'function' };
            default:
                return isObject(value) ? this.object(value, depth, walk) : { opaque: String(value) };
        }
    }

    private object(value: Record<string, unknown>, depth: number, walk: Walk): Encoded {
        const prototype = Object.getPrototypeOf(value);
        const isPlain = prototype === Object.prototype || prototype === null || Array.isArray(value);
        if (!isPlain && prototype !== this.vectorClass && ('_callbacks' in value || '_onceFired' in value)) {
            return this.engineObject(value);
        }
        if (!Object.isFrozen(value) && walk.enters?.(value) === false) {
            return { opaque: `${className(value)}, shared by many scripts` };
        }
        if (prototype === this.vectorClass) {
            const { x, y, z } = value as unknown as Vector;
            return encodeVector(x, y, z);
        }
        if (prototype === this.colorClass && value.a === 1) {
            return encodeColor(value as unknown as Color);
        }
        if (depth === 0) {
            return { opaque: className(value) };
        }
        if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
            return this.list(value, depth, walk);
        }
        if (ArrayBuffer.isView(value)) {
            return { opaque: className(value) };
        }
        // A class with many members is most likely the engine's, such as a material, and changes as it is drawn.
        const keys = Object.keys(value);
        const isOpaque = !isPlain && (keys.length > mostMembersOfClass || keys.every((key) => key.startsWith('_')));
        return isOpaque ? { opaque: className(value) } : this.table(value, keys, depth, walk);
    }

    private engineObject(value: object): Encoded {
        if (isEntity(value)) {
            const id = this.idOf(value);
            return id === undefined ? { opaque: `node ${value.name}` } : { object: id };
        }
        const name = isScript(value)
            ? `script ${value.__scriptType.__name}`
            : isComponent(value)
              ? `${value.system.id} component`
              : undefined;
        return { opaque: name ? `${name} of ${(value as { entity: Entity }).entity.name}` : className(value) };
    }

    private list(items: unknown[] | Set<unknown> | Map<unknown, unknown>, depth: number, walk: Walk): Encoded {
        const list: Encoded[] = [];
        for (const item of items) {
            if (walk.left-- <= 0) {
                list.push({ opaque: `${('size' in items ? items.size : items.length) - list.length} more` });
                break;
            }
            list.push(this.encode(item, depth - 1, walk));
        }
        return list.length === 3 && list.every((it) => typeof it === 'number') ? { list } : list;
    }

    private table(value: object, keys: string[], depth: number, walk: Walk): Encoded {
        const table: Record<string, Encoded> = {};
        for (const [at, key] of keys.entries()) {
            if (walk.left-- <= 0) {
                table['…'] = { opaque: `${keys.length - at} more` };
                break;
            }
            const member = Object.getOwnPropertyDescriptor(value, key);
            table[key] = member?.get ? { opaque: 'getter' } : this.encode(member?.value, depth - 1, walk);
        }
        return keys.length === 1 && tags.includes(keys[0] ?? '') ? { table } : table;
    }
}

function className(value: object): string {
    return Object.getPrototypeOf(value)?.constructor?.name || 'Object';
}
