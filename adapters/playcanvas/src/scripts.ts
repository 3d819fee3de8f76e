import type { Components } from './components.js';
import type { Context } from './context.js';
import { type Callback, isScript, type Script, type ScriptComponent } from './engine.js';
import { ScriptPart } from './parts.js';

/** Records the engine's calls of script methods, and the creation and removal of scripts. */
export function hookScripts({ app, calls, patches, stream }: Context, components: Components): void {
    const prototype = app.systems.script?.ComponentType.prototype;
    if (!prototype) {
        return;
    }
    const call = (script: Script, method: string, body: () => unknown): unknown => {
        const line = { call: method, cause: calls.scope?.cause };
        return calls.call(components.ownerOf(script), line, script[method] as Callback, body);
    };

    // When a script's class arrives after its entity, the registry calls these two by itself.
    const interceptOnce = (script: Script, method: string): void => {
        const value = (): unknown => {
            Reflect.deleteProperty(script, method);
            const body = (): unknown => (script[method] as Callback).call(script);
            return stream.closed || calls.scope?.call?.callback === value ? body() : call(script, method, body);
        };
        if (script[method] && !Object.hasOwn(script, method)) {
            Object.defineProperty(script, method, { value, configurable: true });
        }
    };

    patches.hook<ScriptComponent>(prototype, '_scriptMethod', (component, args, next) =>
        component.system.app === app
            ? call(args[0] as Script, args[1] as string, () => next(component, args))
            : next(component, args),
    );

    // What the attributes are given from the scene's data is how the script begins, and nobody's write.
    patches.hook<ScriptComponent>(prototype, 'initializeAttributes', (component, args, next) => {
        const part = components.partOf(args[0] as Script);
        if (!(part instanceof ScriptPart)) {
            return next(component, args);
        }
        calls.settle();
        return calls.inEngine(calls.scope?.cause, () => {
            const result = part.variables.unobserved(() => next(component, args));
            if (part.variables.refresh()) {
                stream.print({ ...part.variables.all(), initial: true });
            }
            return result;
        });
    });

    const requests = [
        ['create', 'createScript'],
        ['destroy', 'destroyScript'],
        ['swap', 'swapScript'],
    ] as const;
    for (const [method, request] of requests) {
        patches.hook<ScriptComponent>(prototype, method, (component, args, next, entry) => {
            const type = args[0] as { __name?: string; scriptName?: string; name?: string } | undefined;
            const name = String(type?.scriptName ?? type?.__name ?? type?.name ?? type);
            const { awaiting, instance } = component._scriptsIndex[name] ?? {};
            const go = (): unknown => next(component, args);
            const result = components.change(entry, request, component.entity, name, instance, go);
            if (awaiting && isScript(result) && result.app === app && !result._initialized) {
                ['initialize', 'postInitialize'].forEach((it) => interceptOnce(result, it));
            }
            return result;
        });
    }
}
