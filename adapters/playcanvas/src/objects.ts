import type { Changes, Watched } from './changes.js';
import type { App, Entity } from './engine.js';
import type { Line, Stream } from './stream.js';
import { TransformPart } from './transform_part.js';

/** A component or a script, as one of an object's `components`. */
export interface Part {
    index: number;
    /** Its entry in an `object` line, with its present values. */
    describe(): Line;
    /** What else the trace must say of it at first. */
    state(): Line[];
    release(): void;
}

/** An entity as the trace has told it so far. */
export class TraceObject implements Watched {
    readonly transform: Record<'position' | 'rotation' | 'scale', TransformPart>;
    /** By the engine's component or script. Those that are removed stay, since indexes never change. */
    readonly parts = new Map<object, Part>();
    readonly removed = new Set<Part>();
    /** The `object` line. When it comes again, it must repeat the first values. */
    introduction: Line = {};
    handles: string[] = [];
    ownFlag: boolean;
    enabled = false;
    parent: TraceObject | undefined;
    life: 'named' | 'alive' | 'destroyed' = 'named';

    constructor(
        readonly entity: Entity,
        readonly id: string,
        private readonly stream: Stream,
    ) {
        this.ownFlag = entity._enabled;
        this.transform = {
            position: new TransformPart(id, 'position', entity.localPosition),
            rotation: new TransformPart(id, 'rotation', entity.localRotation),
            scale: new TransformPart(id, 'scale', entity.localScale),
        };
    }

    get name(): string {
        return this.id === 'Root' ? 'Root' : String(this.entity.name);
    }

    get watched(): Watched[] {
        return [this, ...Object.values(this.transform)];
    }

    /** A new name is no `values` line, and has no writer. */
    takeChange(): undefined {
        if (this.introduction.name !== this.name) {
            this.introduceAgain({ name: this.name });
        }
    }

    introduceAgain(news: Line): void {
        this.stream.print((this.introduction = { ...this.introduction, ...news }));
    }

    describe(): Line {
        const { position, rotation, scale } = this.transform;
        return {
            kind: 'object',
            object: this.id,
            name: this.name,
            selfEnabled: this.ownFlag ? undefined : false,
            values: { position: position.told(), rotation: rotation.told(), scale: scale.told() },
            components: [...this.parts.values()].map((part) => part.describe()),
        };
    }

    creation(cause?: number): Line {
        const { id: object, ownFlag, enabled } = this;
        const flags = { selfEnabled: ownFlag ? undefined : false, combined: ownFlag && !enabled ? false : undefined };
        return { seq: -1, kind: 'transition', transition: 'created', object, parent: this.parent?.id, ...flags, cause };
    }

    /** What the trace must say of it once it is created. */
    state(): Line[] {
        const object = this.id;
        return [
            { kind: 'note', note: 'handles', object, callbacks: this.handles },
            ...[...this.parts.values()].flatMap((part) =>
                this.removed.has(part)
                    ? [{ kind: 'note', note: 'componentRemoved', object, component: part.index }]
                    : part.state(),
            ),
        ];
    }
}

/** The entities that the trace knows. One that is made with `new` joins as it is added to them, or is first named. */
export class Objects {
    /** Finds an object's components and scripts. */
    findParts: (object: TraceObject) => void = () => undefined;
    private readonly byEntity = new WeakMap<Entity, TraceObject>();
    private readonly living = new Set<TraceObject>();
    private readonly counts = new Map<string, number>();

    constructor(
        private readonly app: App,
        private readonly stream: Stream,
        private readonly changes: Changes,
    ) {}

    find(entity: Entity): TraceObject | undefined {
        return this.byEntity.get(entity);
    }

    /** Adds the entity if need be, with all that hangs together with it. */
    get(entity: Entity): TraceObject {
        let object = this.byEntity.get(entity);
        if (!object) {
            const parent = entity._parent && this.get(entity._parent);
            object = this.byEntity.get(entity) ?? this.name(entity);
            this.create(object, parent ?? undefined, entity.enabled);
        }
        return object;
    }

    /** Gives an entity its id, and prints its `object` line. */
    name(entity: Entity, isSpawned = this.stream.phase !== 'load'): TraceObject {
        const name = entity === this.app.root ? 'Root' : String(entity.name).replaceAll('#', '') || 'Untitled';
        const count = this.counts.get(name);
        const number = count === undefined && !isSpawned ? 0 : (count ?? 0) + 1;
        this.counts.set(name, number);
        const object = new TraceObject(entity, number === 0 ? name : `${name}#${number}`, this.stream);
        this.byEntity.set(entity, object);
        if (!this.stream.closed) {
            this.findParts(object);
        }
        this.stream.print((object.introduction = object.describe()));
        return object;
    }

    /** Brings a named object to life, and the entities below it. */
    create(object: TraceObject, parent: TraceObject | undefined, enabled: boolean, cause?: number): void {
        const created: TraceObject[] = [];
        const visit = (it: TraceObject, above: TraceObject | undefined, isOn: boolean): void => {
            if (it.life !== 'named') {
                return;
            }
            it.life = 'alive';
            it.parent = above?.life === 'alive' ? above : undefined;
            it.enabled = isOn;
            it.watched.forEach((value) => this.changes.watch(value));
            this.living.add(it);
            this.stream.record(it.creation(cause));
            created.push(it);
            for (const child of it.entity._children.filter(holdsEntity)) {
                visit(this.find(child) ?? this.name(child, it.id.includes('#')), it, isOn && child._enabled);
            }
        };
        visit(object, parent, enabled);
        // Only now, since a script's variables may refer to any of them.
        created.forEach((it) => it.state().forEach((line) => this.stream.print(line)));
    }

    destroy(object: TraceObject, cause: number | undefined): void {
        if (this.living.delete(object)) {
            object.life = 'destroyed';
            object.enabled = false;
            this.release(object);
            this.stream.record({ seq: -1, kind: 'transition', transition: 'destroyed', object: object.id, cause });
        }
    }

    /** The lines that bring all living objects about as they stand, parents first and siblings in their order. */
    snapshot(): Line[] {
        const ordered: TraceObject[] = [];
        const visit = (entity: Entity): void => {
            const object = this.byEntity.get(entity);
            if (object?.life === 'alive') {
                ordered.push(object);
                entity._children.forEach(visit);
            }
        };
        this.living.forEach((object) => object.parent?.life === 'alive' || visit(object.entity));
        return [...ordered.map((it) => it.describe()), ...ordered.flatMap((it) => [it.creation(), ...it.state()])];
    }

    releaseAll(): void {
        this.living.forEach((object) => this.release(object));
    }

    private release(object: TraceObject): void {
        object.watched.forEach((it) => this.changes.forget(it));
        object.parts.forEach((part) => part.release());
    }
}

/** A model's bones and meshes are plain nodes, and are left out unless an entity hangs from them. */
export function holdsEntity(node: Entity): boolean {
    return node.c !== undefined || node._children.some(holdsEntity);
}
