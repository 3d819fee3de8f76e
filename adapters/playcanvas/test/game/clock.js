/** Makes setTimeout follow the game's frames, so that a run repeats. Gives the function that moves time on. */
export function simulateClock() {
    const timers = new Map();
    let [now, count] = [0, 0];
    globalThis.setTimeout = (run, delay = 0) => timers.set(++count, { run, due: now + delay }) && count;
    globalThis.clearTimeout = (id) => timers.delete(id);
    return (milliseconds) => {
        now += milliseconds;
        for (const [id, { run, due }] of timers) {
            if (due <= now && timers.delete(id)) {
                run();
            }
        }
    };
}
