#include "editor/model/session/variables.h"

#include "core/base/value_text.h"
#include "editor/model/base/qt_text.h"

namespace fw {
namespace {

/// Gives `[2]` for `[i]`. Any other step stays as it is.
std::optional<std::string> withKeyLookedUp(const LineState& line, const StackFrame& frame, const std::string& step) {
    if (!step.starts_with('[') || itemNumber(step)) {
        return step;
    }
    const Value key = evaluatePath(line, frame, std::string_view(step).substr(1, step.size() - 2)).value_or(Value());
    if (const auto number = key.integer()) {
        return itemStep(*number);
    }
    const auto* name = key.as<std::string>();
    return name != nullptr ? std::optional(*name) : std::nullopt;
}

std::optional<Value> stepInside(const LineState& line, const Value& value, const std::string& step) {
    if (value.as<Fields>() != nullptr || value.as<ValueList>() != nullptr) {
        return valueAt(value, std::span(&step, 1));
    }
    // An object or a vector has more members than those that were read, so a missing one need not be nil.
    const Fields parts = partsOf(line, value);
    const Value* part = findField(parts, step);
    return part != nullptr ? std::optional(*part) : std::nullopt;
}

} // namespace

std::optional<Value> evaluatePath(const LineState& line, const StackFrame& frame, std::string_view text) {
    const std::optional<ValuePath> path = parsePath(text);
    if (!path) {
        return std::nullopt;
    }
    std::optional<Value> value;
    for (const Fields* variables : {&frame.globals, &frame.upvalues, &frame.locals}) {
        if (const Value* found = findField(*variables, path->front())) {
            value = *found;
        }
    }
    for (const std::string& step : std::span(*path).subspan(1)) {
        const auto key = withKeyLookedUp(line, frame, step);
        value = value && key ? stepInside(line, *value, *key) : std::nullopt;
    }
    return value;
}

Fields partsOf(const LineState& line, const Value& value) {
    if (const auto* fields = value.as<Fields>()) {
        return *fields;
    }
    if (const auto* vector = value.as<DVec3>()) {
        return {{"x", vector->x}, {"y", vector->y}, {"z", vector->z}};
    }
    if (const auto* reference = value.as<ObjectRef>()) {
        const Value* object = findField(line.objects, reference->id);
        return object != nullptr ? partsOf(line, *object) : Fields();
    }
    Fields items;
    if (const auto* list = value.as<ValueList>()) {
        for (const Value& item : *list) {
            items.push_back({itemStep(std::ssize(items) + 1), item});
        }
    }
    return items;
}

QString variableText(const LineState& line, const Value& value) {
    // What has no value to show, such as a function, comes as a description in brackets.
    if (const auto* text = value.as<std::string>();
        text != nullptr && text->starts_with("(a ") && text->ends_with(')')) {
        return toQString(*text);
    }
    const QString text = toQString(valueText(value, [&](const ObjectId& id) {
        const Value name = valueAt(line.objects, ValuePath{id, "name"}).value_or(Value());
        return name.as<std::string>() != nullptr ? *name.as<std::string>() : id;
    }));
    constexpr qsizetype longest = 400;
    return text.size() > longest ? text.left(longest) + "…" : text;
}

} // namespace fw
