import type { Watched } from './changes.js';
import type { Vector } from './engine.js';
import { type Line, type Members, membersOf } from './stream.js';

/** Degrees that compose as Ry·Rx·Rz. The engine's own Euler angles compose as Rz·Ry·Rx. */
function anglesOf(x: number, y: number, z: number, w: number): number[] {
    const sine = (2 * (w * x - y * z)) / (x * x + y * y + z * z + w * w || 1);
    const isUpright = Math.abs(sine) > 1 - 1e-12;
    const degrees = (radians: number): number => Math.round((radians * 180e4) / Math.PI) / 1e4;
    const yaw = isUpright
        ? Math.atan2(2 * (w * y - x * z), w * w + x * x - y * y - z * z)
        : Math.atan2(2 * (x * z + w * y), w * w - x * x - y * y + z * z);
    const roll = isUpright ? 0 : Math.atan2(2 * (x * y + w * z), w * w - x * x + y * y - z * z);
    return [Math.asin(isUpright ? Math.sign(sine) : sine), yaw, roll].map(degrees);
}

/** Framewalk keeps transforms as floats. */
const largest = 3e38;

/** An entity's local position, rotation or scale. */
export class TransformPart implements Watched {
    /** The last call that has read it. */
    reader: object | undefined;
    private x = 0;
    private y = 0;
    private z = 0;
    private w = 0;
    private isBroken = false;
    private readonly start: string;

    constructor(
        private readonly id: string,
        private readonly name: string,
        private readonly live: Vector,
    ) {
        this.start = `${membersOf({ kind: 'values', object: id })},"values":{"${name}":`;
        this.takeChange();
        this.isBroken = false; // So that the warning is still to come.
    }

    told(): number[] {
        const { x, y, z, w } = this;
        return this.name === 'rotation' ? anglesOf(x, y, z, w) : [x, y, z];
    }

    takeChange(): Members | Line | undefined {
        const { x, y, z, w = 0 } = this.live;
        if (x === this.x && y === this.y && z === this.z && w === this.w) {
            return undefined;
        }
        const wasBroken = this.isBroken;
        this.isBroken = typeof (x + y + z + w) !== 'number' || !(Math.hypot(x, y, z, w) < largest);
        if (this.isBroken) {
            const message = `The ${this.name} of ${this.id} became (${x}, ${y}, ${z}), which cannot be shown.`;
            return wasBroken ? undefined : { seq: -1, kind: 'warning', message, subject: this.id };
        }
        this.x = x;
        this.y = y;
        this.z = z;
        this.w = w;
        const [a, b, c] = this.told();
        return `${this.start}[${a},${b},${c}]}`;
    }
}
