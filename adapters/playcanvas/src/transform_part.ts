import type { Watched } from './changes.js';
import { type Encoded, encodeVector } from './encode.js';
import type { Vector } from './engine.js';
import type { Line } from './stream.js';

/** Degrees that compose as Ry·Rx·Rz. The engine's own Euler angles compose as Rz·Ry·Rx. */
function anglesOf(x: number, y: number, z: number, w: number): Encoded {
    const sine = 2 * (w * x - y * z) / (x * x + y * y + z * z + w * w || 1);
    const isUpright = Math.abs(sine) > 1 - 1e-12;
    const degrees = (radians: number): number => Math.round(radians * 180e6 / Math.PI) / 1e6 + 0;
    const yaw = isUpright
        ? Math.atan2(2 * (w * y - x * z), w * w + x * x - y * y - z * z)
        : Math.atan2(2 * (x * z + w * y), w * w - x * x - y * y + z * z);
    const roll = isUpright ? 0 : Math.atan2(2 * (x * y + w * z), w * w - x * x + y * y - z * z);
    return encodeVector(degrees(Math.asin(isUpright ? Math.sign(sine) : sine)), degrees(yaw), degrees(roll));
}

/** An entity's local position, rotation or scale. */
export class TransformPart implements Watched {
    /** The last call that has read it. */
    reader: object | undefined;
    private x = 0;
    private y = 0;
    private z = 0;
    private w = 0;

    constructor(private readonly id: string, private readonly name: string, private readonly live: Vector) {
        this.copy();
    }

    told(): Encoded {
        const { x, y, z, w } = this;
        return this.name === 'rotation' ? anglesOf(x, y, z, w) : encodeVector(x, y, z);
    }

    takeChange(): Line | undefined {
        const { x, y, z, w = 0 } = this.live;
        if (Object.is(+x, this.x) && Object.is(+y, this.y) && Object.is(+z, this.z) && Object.is(+w, this.w)) {
            return undefined;
        }
        const isSame = x === this.x && y === this.y && z === this.z && w === this.w; // But for a zero's sign.
        this.copy();
        return isSame ? undefined : { kind: 'values', object: this.id, values: { [this.name]: this.told() } };
    }

    private copy(): void {
        this.x = +this.live.x;
        this.y = +this.live.y;
        this.z = +this.live.z;
        this.w = +(this.live.w ?? 0);
    }
}
