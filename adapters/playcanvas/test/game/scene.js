import { Color, Entity, registerScript, StandardMaterial } from 'playcanvas';
import { Bobbing, Conveyor, Hero, registerClassicScripts, Shot } from './scripts.js';

export function buildScene(app) {
    const add = (name, position, components) => {
        const entity = new Entity(name, app);
        entity.setPosition(...position);
        Object.entries(components).forEach(([type, data]) => entity.addComponent(type, data));
        app.root.addChild(entity);
        return entity;
    };
    const shape = (type, color) => {
        const material = Object.assign(new StandardMaterial(), { diffuse: new Color().fromString(color) });
        return { render: { type, material }, script: {} };
    };
    registerClassicScripts(app);
    registerScript(Shot, 'shot', app); // A clone finds its scripts by name.
    add('Camera', [0, 3, 12], { camera: { fov: 45 } });
    add('Sun', [0, 8, 4], { light: { type: 'directional' } }).setEulerAngles(45, 30, 0);

    const shot = add('Shot', [0, 0, 0], shape('sphere', '#ffe080'));
    shot.enabled = false;
    shot.setLocalScale(0.25, 0.25, 0.25);
    shot.script.create(Shot);

    const hero = add('Hero', [0, 0, 0], { ...shape('capsule', '#4080ff'), collision: { type: 'capsule' } });
    hero.script.create(Hero, { properties: { shot } });
    add('Alien', [0, 5, 0], shape('box', '#40c040')).script.create('alien');
    add('Bomb', [2, 0, 0], shape('sphere', '#202020')).script.create('bomb', { attributes: { prey: hero } });

    const conveyor = add('Conveyor', [-3, -0.5, 0], shape('plane', '#606060'));
    const crate = add('Crate', [-3, 0, 0], shape('box', '#a06030'));
    conveyor.script.create(Conveyor, { properties: { load: crate } });
    crate.script.create(Bobbing);
}
