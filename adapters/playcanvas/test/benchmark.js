// What recording adds to a frame under Node, with 350 entities. Run it with `npm run bench`.
import { statSync } from 'node:fs';
import { Script, Vec3 } from 'playcanvas';
import { Stage } from './support/stage.js';

const [entities, frames] = [350, 300];

class Ant extends Script {
    static scriptName = 'ant';
    age = 0;
    health = 3;
    velocity = new Vec3();

    update(dt) {
        this.age += dt;
        this.velocity.x = Math.sin(this.age);
        this.entity.translate(this.velocity.x * dt, 0, 0);
    }
}

function measure(busy, isRecorded) {
    const stage = isRecorded ? new Stage().record() : new Stage();
    for (let count = 0; count < entities; count++) {
        const entity = stage.add('Ant');
        entity.addComponent('render', { type: 'box' });
        if (count < busy) {
            entity.addComponent('script').create(Ant);
        }
    }
    stage.run(60);
    const times = Array.from({ length: frames }, () => {
        const start = performance.now();
        stage.run(1);
        return performance.now() - start;
    });
    stage.recording?.stop();
    const kilobytes = isRecorded ? statSync(stage.file).size / (frames + 60) / 1000 : 0;
    return { time: times.sort((a, b) => a - b)[frames / 2], kilobytes };
}

// The plain runs come first, since hooks leave their marks in the optimised code.
for (const [busy, plain] of [35, 350].map((it) => [it, measure(it, false)])) {
    const recorded = measure(busy, true);
    console.log(
        `${busy} of ${entities} move and set two variables: ${plain.time.toFixed(2)} ms a frame, ` +
            `${recorded.time.toFixed(2)} ms and ${recorded.kilobytes.toFixed(0)} kB recorded`,
    );
}
