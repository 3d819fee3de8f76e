import { record } from 'framewalk-playcanvas';
import { Entity, registerScript, Script } from 'playcanvas';
import { createApp } from './app.js';
import { scratchFile, Trace } from './trace.js';

/** An application for a test to build its scene in. */
export class Stage {
    app = createApp();
    file = scratchFile();
    #scripts = 0;

    record() {
        this.recording = record(this.app, { file: this.file });
        return this;
    }

    /** An entity with a script that has these methods, and these fields. It is the entity's `main`. */
    make(name, methods, fields) {
        const entity = new Entity(name, this.app);
        if (methods) {
            class Type extends Script {}
            Object.assign(Type.prototype, methods);
            registerScript(Type, `script${this.#scripts++}`, this.app);
            entity.addComponent('script');
            entity.main = entity.script.create(Type, { properties: fields });
        }
        return entity;
    }

    add(name, methods, fields, parent = this.app.root) {
        const entity = this.make(name, methods, fields);
        parent.addChild(entity);
        return entity;
    }

    run(frames) {
        if (!this.isStarted) {
            this.isStarted = true;
            this.app.start();
        }
        for (let frame = 0; frame < frames; frame++) {
            this.app.update(1 / 60);
        }
        return this;
    }

    stop() {
        this.recording.stop();
        return new Trace(this.file);
    }
}
