import type { Context } from './context.js';
import { isCurrent } from './engine.js';

const kinds = { log: 'log', info: 'log', debug: 'log', warn: 'warning', error: 'error' } as const;

/** Records what the game and the engine print to the console. */
export function hookConsole({ app, calls, encoder, patches, stack }: Context): void {
    const textOf = (value: unknown): string => {
        if (value instanceof Error) {
            return `${value.name}: ${value.message}`;
        }
        return Object(value) !== value
            ? String(value)
            : JSON.stringify(encoder.short(value)).replace(
                  /\{"(?:opaque|object|number|color)":"((?:[^"\\]|\\.)*)"\}|\{"list":(\[[^\]]*\])\}/g,
                  '$1$2',
              );
    };
    const format = ([first, ...rest]: unknown[]): string => {
        const filled =
            typeof first !== 'string' || rest.length === 0
                ? textOf(first)
                : first.replace(/%[sdifoOc%]/g, (it) =>
                      it === '%%' ? '%' : rest.length === 0 ? it : textOf(rest.shift()).repeat(it === '%c' ? 0 : 1),
                  );
        return [filled, ...rest.map(textOf)].join(' ');
    };

    for (const [method, kind] of Object.entries(kinds)) {
        patches.hook(console, method, (self, args, next, entry) => {
            // With the recorder on its stack, an idle application's print is from another one's callback.
            if (calls.isBusy || (isCurrent(app) && stack.frames(entry, 64).every((it) => it.code !== 'recorder'))) {
                const call = calls.caller(entry);
                calls.message(kind, args.length > 0 ? format(args) : '', call && stack.lineOf(entry), call);
            }
            return next(self, args);
        });
    }
}
