import { record } from 'framewalk-playcanvas';
import { Application, Keyboard, Mouse } from 'playcanvas';
import { buildScene } from './scene.js';

const app = new Application(document.querySelector('canvas'), {
    keyboard: new Keyboard(window),
    mouse: new Mouse(document.body),
});
const maxBytes = Number(new URLSearchParams(location.search).get('maxBytes')) || undefined;
Object.assign(window, { app, recording: record(app, { maxBytes }) });
buildScene(app);
app.keyboard.on('keydown', function jump() {
    app.root.findByName('Hero').translate(0, 1, 0);
});
app.mouse.on('mousedown', function aim() {});
setInterval(function autosave() {}, 1e6);
app.start();
