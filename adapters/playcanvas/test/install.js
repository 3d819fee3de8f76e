// node install.js FOLDER: makes a user's project there, with the package from `npm pack` and a copy of the tests.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const source = fileURLToPath(new URL('..', import.meta.url));
const project = path.join(path.resolve(process.argv[2]), 'my gäme');
const npm = (cwd, ...args) => execFileSync('npm', [...args, '--loglevel=error'], { cwd, stdio: 'inherit' });

rmSync(project, { recursive: true, force: true });
mkdirSync(project, { recursive: true });
npm(source, 'pack', '--pack-destination', project);
const [archive] = readdirSync(project);
writeFileSync(path.join(project, 'package.json'), '{"type": "module"}\n');
npm(project, 'install', '--offline', '--legacy-peer-deps', '--no-audit', '--no-fund', `./${archive}`);
for (const name of ['playcanvas', 'playwright-core', 'sync-ammo', 'typescript']) {
    symlinkSync(path.join(source, 'node_modules', name), path.join(project, 'node_modules', name));
}
cpSync(path.join(source, 'test'), path.join(project, 'test'), { recursive: true });
