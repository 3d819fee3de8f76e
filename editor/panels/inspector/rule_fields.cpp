#include "editor/panels/inspector/rule_fields.h"

namespace fw {
namespace {

using RuleField = FormField<Rule>;
using RuleTest = std::function<bool(const Rule&)>;

constexpr double lastFrameOffered = 1e15;

FieldSpec ruleSpec(const char* name, const QString& label, PropertyKind kind, const char* help,
                   const QString& whenEmpty = {}) {
    FieldSpec spec = fieldSpec(name, kind, {}, help);
    spec.label = label;
    spec.whenEmpty = whenEmpty;
    spec.inRule = true;
    return spec;
}

FieldSpec ranged(FieldSpec spec, double min, double max) {
    spec.info.min = min;
    spec.info.max = max;
    return spec;
}

FieldSpec withChoices(FieldSpec spec, std::span<const std::string_view> names) {
    spec.info.choices.assign(names.begin(), names.end());
    return spec;
}

RuleTest does(std::vector<ActionKind> kinds) {
    return [kinds = std::move(kinds)](const Rule& rule) {
        return std::ranges::find(kinds, rule.action.kind) != kinds.end();
    };
}

/// A condition shows with the callbacks that it can hold in, and whenever it is set.
template <class Held>
RuleField condition(FieldSpec spec, std::optional<Held> Conditions::*member, CallbackSet callbacks = {}) {
    using Stored = std::conditional_t<std::is_arithmetic_v<Held>, double, Held>;
    return {std::move(spec),
            [member](const Rule& rule) {
                const auto& held = rule.when.*member;
                return held ? Value(static_cast<Stored>(*held)) : Value();
            },
            [member](Rule& rule, const Value& value) {
                rule.when.*member =
                    value.empty() ? std::nullopt : std::optional(static_cast<Held>(heldOr<Stored>(value)));
            },
            [member, callbacks](const Rule& rule) {
                return callbacks.empty() || callbacks.has(rule.on) || (rule.when.*member).has_value();
            }};
}

template <class Stored, class Held>
RuleField argument(FieldSpec spec, Held Action::*member, RuleTest applies) {
    return {
        std::move(spec), [member](const Rule& rule) { return Value(rule.action.*member); },
        [member](Rule& rule, const Value& value) { rule.action.*member = static_cast<Held>(heldOr<Stored>(value)); },
        std::move(applies)};
}

RuleField objectArgument(FieldSpec spec, ObjectId Action::*member, RuleTest applies) {
    spec.info.defaultValue = ObjectRef{};
    return {std::move(spec), [member](const Rule& rule) { return ObjectRef{rule.action.*member}; },
            [member](Rule& rule, const Value& value) { rule.action.*member = heldOr<ObjectRef>(value).id; },
            std::move(applies)};
}

RuleField transformArgument(const char* name, const QString& label, std::optional<DVec3> Action::*member,
                            ActionKind kind) {
    const bool isSpawn = kind == ActionKind::Spawn;
    FieldSpec spec = ruleSpec(name, label, PropertyKind::Vector, "Local to the parent",
                              isSpawn ? QObject::tr("as in the prefab") : QObject::tr("unchanged"));
    spec.info.unit = member == &Action::rotation ? "°" : "";
    spec.firstValue = DVec3(member == &Action::scale ? 1 : 0);
    return {std::move(spec),
            [member](const Rule& rule) {
                const std::optional<DVec3>& held = rule.action.*member;
                return held ? Value(*held) : Value();
            },
            [member](Rule& rule, const Value& value) {
                rule.action.*member = value.empty() ? std::nullopt : std::optional(heldOr<DVec3>(value));
            },
            does({kind})};
}

RuleField sceneArgument() {
    FieldSpec spec = ruleSpec("scene", QObject::tr("Scene"), PropertyKind::File, "A path from the project's folder",
                              QObject::tr("This one again"));
    spec.info.defaultValue = FilePath{};
    spec.info.extensions = {"json"};
    spec.isScene = true;
    return {std::move(spec), [](const Rule& rule) { return FilePath{rule.action.scene}; },
            [](Rule& rule, const Value& value) { rule.action.scene = heldOr<FilePath>(value).path; },
            does({ActionKind::LoadScene})};
}

bool hasTarget(ActionKind kind) {
    return kind != ActionKind::Spawn && kind != ActionKind::LoadScene;
}

/// Conditions on another callback's arguments could never hold.
void setCallback(Rule& rule, const Value& name) {
    const Callback callback = fromName<Callback>(heldOr<std::string>(name)).value_or(rule.on);
    if (std::exchange(rule.on, callback) == callback) {
        return;
    }
    rule.when.event.reset();
    rule.when.slot.reset();
    if (!CallbackSet{Callback::OnKey, Callback::OnKeyPress, Callback::OnKeyRelease}.has(callback)) {
        rule.when.key.reset();
    }
}

/// The new action starts with arguments that a file accepts.
void setActionKind(Rule& rule, const Value& name) {
    const ActionKind kind = fromName<ActionKind>(heldOr<std::string>(name)).value_or(rule.action.kind);
    if (kind == rule.action.kind) {
        return;
    }
    rule.action = {.kind = kind,
                   .target = hasTarget(kind) ? rule.action.target : ObjectId(),
                   .position = kind == ActionKind::Move ? std::optional(DVec3(0)) : std::nullopt,
                   .event = kind == ActionKind::Send ? "hit" : "",
                   .frames = kind == ActionKind::SetAlarm ? 60 : 0};
}

std::vector<RuleField> triggerFields() {
    const QString any = QObject::tr("any");
    const auto integer = PropertyKind::Integer;
    return {
        {withChoices(ruleSpec("on", QObject::tr("On"), PropertyKind::Choice, "The callback in which the rule runs"),
                     namesOf(Callback{})),
         [](const Rule& rule) { return std::string(nameOf(rule.on)); }, setCallback},
        condition(ruleSpec("if.event", QObject::tr("If event"), PropertyKind::Text,
                           "ready, enable, disable, or a name that something sends", any),
                  &Conditions::event, {Callback::OnEvent}),
        condition(ranged(ruleSpec("if.slot", QObject::tr("If alarm"), integer, "The alarm's slot", any), 0,
                         alarmSlotCount - 1),
                  &Conditions::slot, {Callback::OnAlarm}),
        condition(ruleSpec("if.key", QObject::tr("If key"), PropertyKind::Text, "Such as A, Space or Left", any),
                  &Conditions::key, {Callback::OnKey, Callback::OnKeyPress, Callback::OnKeyRelease}),
        condition(
            ranged(ruleSpec("if.frame", QObject::tr("If frame"), integer, "Only in this frame; 0 is the load", any), 0,
                   lastFrameOffered),
            &Conditions::frame),
        condition(ranged(ruleSpec("if.every", QObject::tr("Every"), integer,
                                  "Only in frames whose number is a multiple of this", QObject::tr("frame")),
                         1, lastFrameOffered),
                  &Conditions::every),
    };
}

std::vector<RuleField> placingFields() {
    static constexpr std::array<std::string_view, 3> flags{"as in the prefab", "enabled", "disabled"};
    RuleField destination = transformArgument("position", QObject::tr("To"), &Action::position, ActionKind::Move);
    destination.spec.whenEmpty.clear();
    return {
        {ruleSpec("prefab", QObject::tr("Prefab"), PropertyKind::Prefab, "What to spawn"),
         [](const Rule& rule) { return PrefabRef{rule.action.prefab}; },
         [](Rule& rule, const Value& value) { rule.action.prefab = heldOr<PrefabRef>(value).name; },
         does({ActionKind::Spawn})},
        objectArgument(ruleSpec("parent", QObject::tr("Parent"), PropertyKind::Object, "What to put it under",
                                QObject::tr("Top level")),
                       &Action::parent, does({ActionKind::Spawn, ActionKind::SetParent})),
        destination,
        transformArgument("position", QObject::tr("Position"), &Action::position, ActionKind::Spawn),
        transformArgument("rotation", QObject::tr("Rotation"), &Action::rotation, ActionKind::Spawn),
        transformArgument("scale", QObject::tr("Scale"), &Action::scale, ActionKind::Spawn),
        transformArgument("position", QObject::tr("Position"), &Action::position, ActionKind::Set),
        transformArgument("rotation", QObject::tr("Rotation"), &Action::rotation, ActionKind::Set),
        transformArgument("scale", QObject::tr("Scale"), &Action::scale, ActionKind::Set),
        {withChoices(ruleSpec("enabled", QObject::tr("Starts"), PropertyKind::Choice, "The root's own flag"), flags),
         [](const Rule& rule) { return std::string(flags.at(rule.action.enabled ? 2 - *rule.action.enabled : 0)); },
         [](Rule& rule, const Value& value) {
             const auto name = heldOr<std::string>(value);
             rule.action.enabled = name == flags[0] ? std::nullopt : std::optional(name == flags[1]);
         },
         does({ActionKind::Spawn})},
    };
}

/// An event's value has no declared type, so the user chooses one first.
std::vector<RuleField> eventValueFields() {
    struct Payload {
        PropertyKind kind;
        Value initial;
    };
    static constexpr std::array<std::string_view, 7> names{"nothing",  "a number",  "a text",  "yes or no",
                                                           "a vector", "an object", "a prefab"};
    const std::vector<Payload> payloads{{PropertyKind::Fields, {}},         {PropertyKind::Number, 0},
                                        {PropertyKind::Text, ""},           {PropertyKind::Bool, true},
                                        {PropertyKind::Vector, DVec3(0)},   {PropertyKind::Object, ObjectRef{}},
                                        {PropertyKind::Prefab, PrefabRef{}}};
    const auto indexOf = [payloads](const Rule& rule) {
        const auto same = [&](const Payload& it) { return it.initial.data.index() == rule.action.value.data.index(); };
        return static_cast<std::size_t>(std::ranges::find_if(payloads, same) - payloads.begin());
    };
    std::vector<RuleField> fields{
        {withChoices(ruleSpec("with", QObject::tr("With"), PropertyKind::Choice, "What the event carries"), names),
         [indexOf](const Rule& rule) {
             return std::string(indexOf(rule) < names.size() ? names.at(indexOf(rule)) : "");
         },
         [indexOf, payloads](Rule& rule, const Value& value) {
             const auto chosen = std::ranges::find(names, heldOr<std::string>(value)) - names.begin();
             if (const auto index = static_cast<std::size_t>(chosen); index != indexOf(rule) && index < names.size()) {
                 rule.action.value = payloads[index].initial;
             }
         },
         does({ActionKind::Send})}};
    // The last is for a list or a table from a file, which is only shown.
    for (std::size_t index = 1; index <= payloads.size(); ++index) {
        FieldSpec spec = ruleSpec("value", QObject::tr("Value"), payloads[index % payloads.size()].kind, "");
        spec.inRule = false;
        fields.push_back({std::move(spec), [](const Rule& rule) { return rule.action.value; },
                          [](Rule& rule, const Value& value) { rule.action.value = value; },
                          [indexOf, index](const Rule& rule) {
                              return rule.action.kind == ActionKind::Send && indexOf(rule) == index;
                          }});
    }
    return fields;
}

std::vector<RuleField> actionFields() {
    const auto integer = PropertyKind::Integer;
    return {
        {withChoices(ruleSpec("do", QObject::tr("Do"), PropertyKind::Choice, "What it asks for"),
                     namesOf(ActionKind{})),
         [](const Rule& rule) { return std::string(nameOf(rule.action.kind)); }, setActionKind},
        objectArgument(ruleSpec("target", QObject::tr("Target"), PropertyKind::Object, "The object that it acts on",
                                QObject::tr("This object")),
                       &Action::target, [](const Rule& rule) { return hasTarget(rule.action.kind); }),
        sceneArgument(),
        argument<bool>(ruleSpec("keepChildren", QObject::tr("Keep children"), PropertyKind::Bool,
                                "Its children stay when it is removed"),
                       &Action::keepChildren, does({ActionKind::Remove})),
        argument<std::string>(
            ruleSpec("event", QObject::tr("Event"), PropertyKind::Text, "Any name but ready, enable and disable"),
            &Action::event, does({ActionKind::Send})),
        argument<double>(
            ranged(ruleSpec("slot", QObject::tr("Alarm"), integer, "The alarm's slot"), 0, alarmSlotCount - 1),
            &Action::slot, does({ActionKind::SetAlarm})),
        argument<double>(ranged(ruleSpec("frames", QObject::tr("Frames"), integer, "How long until it goes off"), -1,
                                std::numeric_limits<int>::max()),
                         &Action::frames, does({ActionKind::SetAlarm})),
    };
}

} // namespace

std::vector<FormField<Rule>> ruleFields() {
    std::vector<RuleField> fields;
    for (const auto& group : {triggerFields(), actionFields(), placingFields(), eventValueFields()}) {
        fields.insert(fields.end(), group.begin(), group.end());
    }
    return fields;
}

} // namespace fw
