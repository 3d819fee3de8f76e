// The engine's components in the terms of Framewalk's viewport.

import type * as pc from 'playcanvas';
import { encodeColor } from './encode.js';
import type { Line } from './stream.js';

interface Appearance {
    type?: string;
    /** The component's setters that change its values. */
    setters: string[];
    values(component: never): Line;
}

const white = { r: 1, g: 1, b: 1 };
const shapes: Record<string, string> = {
    sphere: 'sphere',
    capsule: 'capsule',
    cylinder: 'cylinder',
    cone: 'cylinder',
    torus: 'cylinder',
    plane: 'plane',
};

/** A model is shown as the box around its meshes. */
function mesh(component: pc.RenderComponent | pc.ModelComponent): Line {
    const instances = component.meshInstances ?? [];
    let bounds: pc.BoundingBox | undefined;
    for (const { mesh } of component.type === 'plane' ? [] : instances) {
        if (mesh && bounds) {
            (bounds = bounds.clone()).add(mesh.aabb);
        } else {
            bounds ??= mesh?.aabb;
        }
    }
    const size = bounds ? [2 * bounds.halfExtents.x, 2 * bounds.halfExtents.y, 2 * bounds.halfExtents.z] : [1, 1, 1];
    const offset = bounds ? [bounds.center.x, bounds.center.y, bounds.center.z] : [0, 0, 0];
    // Reading a material's `diffuse` would mark it as changed.
    const material = instances[0]?.material as { _diffuse?: pc.Color } | undefined;
    const visible = Boolean(component.enabled) && instances.length > 0;
    return {
        shape: shapes[component.type] ?? 'box',
        size,
        offset,
        color: encodeColor(material?._diffuse ?? white),
        visible,
    };
}

/** The engine's primitive shapes ignore the entity's scale, and the viewport's do not. */
function collider(component: pc.CollisionComponent): Line {
    const { type, halfExtents, radius, height, axis, linearOffset, entity } = component;
    const isRound = ['sphere', 'capsule', 'cylinder', 'cone'].includes(type);
    const size = (['x', 'y', 'z'] as const).map((it, at) =>
        !isRound ? 2 * halfExtents[it] : at === axis && type !== 'sphere' ? height : 2 * radius,
    );
    const offset = [linearOffset.x, linearOffset.y, linearOffset.z];
    for (let node: pc.GraphNode | null = entity; node; node = node.parent) {
        const { x, y, z } = (node as unknown as { localScale: pc.Vec3 }).localScale;
        [x, y, z].forEach((scale, at) => {
            size[at] = (size[at] ?? 0) / (Math.abs(scale) || 1);
            offset[at] = (offset[at] ?? 0) / (scale || 1);
        });
    }
    const shape =
        type === 'mesh' || type === 'compound' ? 'mesh' : isRound && (axis === 1 || type === 'sphere') ? type : 'box';
    return { shape, size: shape === 'mesh' ? [1, 1, 1] : size, offset, trigger: !entity.rigidbody };
}

function camera({ projection, fov, orthoHeight, nearClip, farClip, rect }: pc.CameraComponent): Line {
    return {
        projection: projection === 1 ? 'orthographic' : 'perspective',
        fov,
        size: 2 * orthoHeight,
        near: nearClip,
        far: farClip,
        viewport: { rect: [rect.x, 1 - rect.y - rect.w, rect.z, rect.w] },
    };
}

function light({ type, color, intensity, range }: pc.LightComponent): Line {
    const kind = type === 'directional' ? type : 'point';
    return { kind, color: encodeColor(color), intensity, range, direction: [0, -1, 0] };
}

function sprite(component: pc.SpriteComponent): Line {
    const {
        sprite: sheet,
        flipX,
        flipY,
        system: { app },
    } = component;
    const atlas = sheet?.atlas;
    const frame = (atlas?.frames as Record<string, { rect: pc.Vec4; pivot: pc.Vec2 }> | undefined)?.[
        sheet.frameKeys[component.frame] ?? ''
    ];
    const { x, y, z: w, w: h } = frame?.rect ?? { x: 0, y: 0, z: 0, w: 0 };
    const isSliced = Boolean(sheet?.renderMode);
    const width = (isSliced ? component.width : w / (sheet?.pixelsPerUnit ?? 1)) * (flipX ? -1 : 1);
    const height = (isSliced ? component.height : h / (sheet?.pixelsPerUnit ?? 1)) * (flipY ? -1 : 1);
    const asset = app.assets.get(Number(component.currentClip?.spriteAsset));
    const atlasId = (asset?.data as { textureAtlasAsset?: number } | undefined)?.textureAtlasAsset;
    const url = (app.assets.get(Number(atlasId))?.file as { url?: string } | undefined)?.url ?? '';
    return {
        texture: { file: /^(\/|\w+:)/.test(url) ? '' : url.replace(/\?.*/, '') },
        rect: { rect: [-width * (frame?.pivot.x ?? 0), -height * (frame?.pivot.y ?? 0), width, height] },
        region: { rect: [x, (atlas?.texture?.height ?? y + h) - y - h, w, h] },
        color: encodeColor(component.color),
        opacity: component.opacity,
        order: component.drawOrder,
        visible: Boolean(component.enabled) && frame !== undefined,
    };
}

/** By the id of the component's system. Any other component has only its `enabled`. */
export const appearances: Record<string, Appearance | undefined> = {
    render: { type: 'Mesh', setters: ['type', 'material', 'meshInstances', 'asset'], values: mesh },
    model: { type: 'Mesh', setters: ['type', 'material', 'meshInstances', 'asset', 'model'], values: mesh },
    collision: {
        type: 'Collider',
        setters: ['type', 'halfExtents', 'radius', 'height', 'axis', 'linearOffset'],
        values: collider,
    },
    camera: {
        type: 'Camera',
        setters: ['projection', 'fov', 'orthoHeight', 'nearClip', 'farClip', 'rect'],
        values: camera,
    },
    light: { type: 'Light', setters: ['type', 'color', 'intensity', 'range'], values: light },
    sprite: {
        type: 'Sprite',
        setters: [
            'sprite',
            'spriteAsset',
            'frame',
            'color',
            'opacity',
            'flipX',
            'flipY',
            'width',
            'height',
            'drawOrder',
        ],
        values: sprite,
    },
    rigidbody: { setters: ['type', 'mass'], values: ({ type, mass }: pc.RigidBodyComponent) => ({ type, mass }) },
    element: { setters: ['text'], values: ({ text }: pc.ElementComponent) => ({ text: text ?? '' }) },
};
