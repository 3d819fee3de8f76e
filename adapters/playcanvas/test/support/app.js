import * as pc from 'playcanvas';

/** An application that needs no window. */
export function createApp() {
    const canvas = { id: '', width: 300, height: 150, getBoundingClientRect: () => ({ width: 300, height: 150 }) };
    return new pc.Application(canvas, { graphicsDevice: new pc.NullGraphicsDevice(canvas) });
}
