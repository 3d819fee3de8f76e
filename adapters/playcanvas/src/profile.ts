export type Phase = 'load' | 'events' | 'update' | 'physics' | 'animation' | 'postUpdate' | 'appUpdate' | 'render';

export const callbacks = [
    { name: 'initialize', role: 'init' },
    { name: 'postInitialize' },
    { name: 'update', role: 'update', phase: 'update' },
    { name: 'postUpdate', role: 'step', phase: 'postUpdate' },
    { name: 'swap' },
];

const requests = [
    { name: 'new Entity', role: 'spawn', text: 'add the new entity {object} to {parent}' },
    { name: 'clone', role: 'spawn', text: 'make the clone {object}' },
    { name: 'instantiate', role: 'spawn', text: 'instantiate {object}' },
    { name: 'addChild', role: 'setParent', text: 'add {object} to {parent}' },
    { name: 'reparent', role: 'setParent', text: 'reparent {object} to {parent}' },
    { name: 'removeChild', role: 'setParent', text: 'take {object} from its parent' },
    { name: 'destroy', role: 'removeNow', text: 'destroy {object}' },
    { name: 'enable', role: 'enable' },
    { name: 'disable', role: 'disable' },
    { name: 'addComponent', text: 'add a {event} component to {object}' },
    { name: 'removeComponent', role: 'removeComponent', text: 'remove the {event} component of {object}' },
    { name: 'enableComponent', text: 'enable the {event} component of {object}' },
    { name: 'disableComponent', text: 'disable the {event} component of {object}' },
    { name: 'createScript', text: 'create the script {event} on {object}' },
    { name: 'destroyScript', role: 'removeComponent', text: 'destroy the script {event} of {object}' },
    { name: 'swapScript', text: 'swap the script {event} of {object}' },
    { name: 'enableScript', text: 'enable the script {event} of {object}' },
    { name: 'disableScript', text: 'disable the script {event} of {object}' },
    { name: 'fire', text: 'fire {event} on {object}' },
    { name: 'setTimeout', text: 'call {event} in {value} ms' },
    { name: 'setInterval', text: 'call {event} every {value} ms' },
    { name: 'clearTimer', text: 'cancel the timer for {event} of {object}' },
] as const;

export type RequestName = (typeof requests)[number]['name'];

/** PlayCanvas's names and rules. test/lifecycle.test.js holds each of them against the engine. */
export const profile = {
    kind: 'profile',
    engine: 'PlayCanvas',
    complete: true,
    childrenInheritEnabled: true,
    phases: [
        { name: 'load', role: 'load' },
        'events',
        'update',
        { name: 'physics', role: 'physics' },
        'animation',
        'postUpdate',
        'appUpdate',
        'render',
    ],
    callbacks,
    requests,
    transitions: ['created', 'enabled', 'disabled', 'destroyed', 'reparented'].map((name) => ({ name, role: name })),
    reasons: [
        { name: 'scriptDisabled', text: 'the script is disabled' },
        { name: 'componentDisabled', text: 'its script component is disabled' },
    ],
    components: [
        { name: 'Script', role: 'script' },
        { name: 'Mesh', role: 'visual' },
        { name: 'Sprite', role: 'visual' },
        { name: 'Camera', role: 'camera' },
        { name: 'Collider', role: 'collider' },
    ],
    rules: {
        disabledAtOnce: 'disabling takes effect at once, also in the middle of a pass',
        noCallback: 'it has no script with that method',
        callOrder: 'scripts run in the order in which their script components were made, whatever the hierarchy',
    },
};
