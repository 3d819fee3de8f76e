// A small shooter with three planted bugs. `fixed` switches their cures on.
import { createScript, Script } from 'playcanvas';

export class Hero extends Script {
    static scriptName = 'hero';
    health = 100;
    score = 0;

    initialize() {
        this.app.on('kill', this.onKill, this);
    }

    onKill(points) {
        this.score += points;
        console.log('score: %d', this.score);
    }

    update() {
        if (this.app.frame === 2) {
            for (const x of [-0.25, 0.25]) {
                const shot = this.shot.clone();
                shot.setPosition(x, 1, 0);
                shot.script.shot.target = this.app.root.findByName('Alien');
                shot.enabled = true;
                this.app.root.addChild(shot);
            }
        } else if (this.app.frame === 3) {
            this.app.root.findByName('Bomb').destroy();
        }
    }
}

export class Shot extends Script {
    static scriptName = 'shot';

    update() {
        this.entity.translate(0, 1, 0);
        if (this.entity.getPosition().y >= 5) {
            // Bug: the second shot of a frame kills the alien again.
            if (this.target.parent || !this.app.fixed) {
                this.target.destroy();
                this.app.fire('kill', 10);
            }
            this.entity.destroy();
        }
    }
}

export class Conveyor extends Script {
    static scriptName = 'conveyor';

    update() {
        this.load.translate(0.125, 0, 0);
    }
}

export class Bobbing extends Script {
    static scriptName = 'bobbing';

    update() {
        // Bug: this comes after the conveyor, and undoes its work.
        const x = this.app.fixed ? this.entity.getPosition().x : -3;
        this.entity.setPosition(x, (this.app.frame % 2) / 4, 0);
    }
}

export function registerClassicScripts(app) {
    createScript('alien', app).prototype.update = function () {
        this.entity.rotate(0, 10, 0);
    };

    const Bomb = createScript('bomb', app);
    Bomb.attributes.add('damage', { type: 'number', default: 5 });
    Bomb.attributes.add('prey', { type: 'entity' });
    Bomb.prototype.initialize = function () {
        // Bug: the fuse burns on after the hero has done away with the bomb.
        const fuse = setTimeout(() => {
            this.prey.script.hero.health -= this.damage;
        }, 150);
        if (app.fixed) {
            this.on('destroy', () => clearTimeout(fuse));
        }
    };
}
