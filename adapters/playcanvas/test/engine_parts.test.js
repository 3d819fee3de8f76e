import assert from 'node:assert/strict';
import test from 'node:test';
import * as pc from 'playcanvas';
import Ammo from 'sync-ammo/dist/ammo.module.js';
import { Stage } from './support/stage.js';
import { why } from './support/trace.js';

globalThis.Ammo = Ammo;

function drop(stage) {
    stage.app.onLibrariesLoaded();
    const floor = stage.add('Floor');
    floor.addComponent('collision', { halfExtents: [5, 0.5, 5] });
    floor.addComponent('rigidbody');
    const ball = stage.add('Ball', {
        land() {
            this.entity.rigidbody.teleport(0, 9, 0);
        },
        postUpdate() {},
    });
    ball.setPosition(0, 1.2, 0);
    ball.addComponent('collision', { type: 'sphere' }).on('collisionstart', ball.main.land, ball.main);
    ball.addComponent('rigidbody', { type: 'dynamic' });
    stage.app.on('update', () => {});
    stage.run(20);
    return ball.getPosition().y;
}

test('physics moves bodies and calls their handlers, as it does unrecorded', () => {
    const stage = new Stage().record();
    const height = drop(stage);
    const trace = stage.stop();
    assert.equal(height, drop(new Stage()));
    const call = trace.one({ call: 'land' });
    assert.deepEqual([call.phase, call.byEngine, call.other], ['physics', 'physics', 'Floor']);
    const moves = trace.changes('Ball', 'position').filter((it) => it.frame > 0);
    assert.deepEqual(
        moves.filter((it) => it.byEngine !== 'physics').map((it) => trace.code(it)),
        ['this.entity.rigidbody.teleport(0, 9, 0);'],
    );
    assert.equal(moves.at(-1).values.position[1], height);
    assert.match(why(trace.file, 'Ball', 3, '--value', 'position'), /physics/);
    assert.deepEqual(
        trace.all({ kind: 'phase', frame: 3 }).flatMap((it) => [...(it.idle ?? []), it.phase]),
        trace.lines[0].phases.map((it) => it.name ?? it).slice(1, -1),
    );
});

test('an animation is named as the writer, also in a large game', () => {
    const stage = new Stage().record();
    Array.from({ length: 100 }, () => stage.add('Extra', { update() {} }));
    const lift = stage.add('Lift');
    stage.add('Cabin', undefined, undefined, lift);
    const path = { entityPath: ['Lift', 'Cabin'], component: 'graph', propertyPath: ['localPosition'] };
    const curves = [new pc.AnimCurve([path], 0, 0, pc.INTERPOLATION_LINEAR)];
    const track = new pc.AnimTrack(
        'rise',
        1,
        [new pc.AnimData(1, [0, 1])],
        [new pc.AnimData(3, [0, 0, 0, 0, 6, 0])],
        curves,
    );
    lift.addComponent('anim').assignAnimation('rise', track);
    const writes = stage.run(4).stop().writes('Cabin', 'position');
    assert.ok(writes.length >= 3);
    assert.deepEqual(new Set(writes.map((it) => it[1])), new Set(['the animation "rise" of Lift']));
});

test("a write to an element's position is its writer's", () => {
    const stage = new Stage();
    const label = (name) => stage.add(name).addComponent('element').entity;
    const early = label('Early');
    stage.record();
    const late = label('Late');
    stage.add('Menu', {
        update() {
            [early, late].forEach((it) => it.setLocalPosition(3, 4, 0));
        },
    });
    const trace = stage.run(1).stop();
    for (const name of ['Early', 'Late']) {
        assert.deepEqual(trace.writes(name, 'position'), [[[3, 4, 0], 'Menu.update', false]]);
    }
});

test("components are given in the viewport's terms", () => {
    const stage = new Stage().record();
    const { app } = stage;
    const atlas = Object.assign(new pc.TextureAtlas(), {
        texture: new pc.Texture(app.graphicsDevice, { width: 64, height: 64 }),
        frames: { a: { rect: new pc.Vec4(0, 8, 32, 16), pivot: new pc.Vec2(0.5, 0), border: new pc.Vec4() } },
    });
    const loaded = (asset, resource) => app.assets.add(Object.assign(asset, { resource, loaded: true })) ?? asset;
    const atlasAsset = loaded(new pc.Asset('art', 'textureatlas', { url: 'art/sheet.png?t=1' }), atlas);
    const sheet = new pc.Sprite(app.graphicsDevice, { atlas, frameKeys: ['a'], pixelsPerUnit: 16 });
    const spriteAsset = loaded(new pc.Asset('bat', 'sprite', null, { textureAtlasAsset: atlasAsset.id }), sheet);

    const entity = stage.add('All');
    entity.setLocalScale(2, 2, 2);
    entity.addComponent('render', { type: 'capsule' });
    entity.addComponent('collision', { type: 'cylinder', radius: 1, height: 6 });
    entity.addComponent('camera', { projection: pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 4, rect: [0, 0, 1, 0.25] });
    entity.addComponent('light', { type: 'omni', color: pc.Color.RED, range: 3 });
    entity.addComponent('sprite', { spriteAsset: spriteAsset.id, flipX: true });
    entity.render.enabled = false;
    const [mesh, collider, camera, light, sprite] = stage.run(1).stop().stateIn(1).objects.All.components;
    assert.deepEqual([mesh.shape, mesh.size, mesh.visible], ['capsule', [1, 2, 1], false]);
    assert.deepEqual([collider.shape, collider.size, collider.trigger], ['cylinder', [1, 3, 1], true]);
    assert.deepEqual([camera.projection, camera.size, camera.viewport.rect], ['orthographic', 8, [0, 0.75, 1, 0.25]]);
    assert.deepEqual([light.kind, light.color.color, light.range], ['point', '#ff0000', 3]);
    assert.deepEqual(
        [sprite.texture.file, sprite.rect.rect, sprite.region.rect],
        ['art/sheet.png', [1, 0, -2, 1], [0, 40, 32, 16]],
    );
});
