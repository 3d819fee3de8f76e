import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import test from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

/** The codes of the errors in a user's file. */
function errorsIn(name, code, options) {
    const file = fileURLToPath(new URL(`../${name}.mts`, import.meta.url));
    writeFileSync(
        file,
        `import { record } from 'framewalk-playcanvas';
        import type { Application } from 'playcanvas';
        declare const app: Application;
        ${code}
        record('game');`,
    );
    const program = ts.createProgram([file], { strict: true, skipLibCheck: true, types: [], ...options });
    return program.getSemanticDiagnostics(program.getSourceFile(file)).map((it) => it.code);
}

const [wrongArgument, noSuchMember] = [2345, 2339];

test('under Node, record takes a file and gives no download', () => {
    const code = "record(app, { file: 'a.jsonl' }).stop(); record(app).download();";
    assert.deepEqual(errorsIn('node', code, { module: ts.ModuleKind.NodeNext }), [noSuchMember, wrongArgument]);
});

test('for a bundler, record takes a size and gives a download', () => {
    const options = { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
    assert.deepEqual(errorsIn('web', 'record(app, { maxBytes: 1e6 }).download();', options), [wrongArgument]);
});
