// node main.js TRACE [fixed] [crash|exit|kill]. With `-` for the trace, nothing is recorded.
import { record } from 'framewalk-playcanvas';
import { createApp } from '../support/app.js';
import { simulateClock } from './clock.js';
import { buildScene } from './scene.js';

const [file, ...flags] = process.argv.slice(2);
const advance = simulateClock();
const app = createApp();
app.fixed = flags.includes('fixed');
if (file !== '-') {
    record(app, { file });
}
buildScene(app);
app.on('update', function sabotage() {
    if (app.frame === 7 && flags.includes('crash')) {
        app.root.findByName('Alien').rotate(0, 1, 0);
    } else if (app.frame === 7 && flags.includes('exit')) {
        process.exit(4);
    } else if (app.frame === 7 && flags.includes('kill')) {
        process.kill(process.pid, 'SIGKILL');
    }
});
app.start();
for (let frame = 1; frame <= 20; frame++) {
    advance(20);
    app.update(0.02);
}
