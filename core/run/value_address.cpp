#include "core/run/value_address.h"

#include <charconv>

namespace fw {
namespace {

bool standsForATable(const Value& value) {
    const auto* text = value.as<std::string>();
    return value.as<Opaque>() != nullptr || (text != nullptr && text->starts_with("(a table "));
}

/// From 0; past the last for a step that names no axis.
std::size_t axisOf(std::string_view step) {
    const auto number = itemNumber(step);
    return number ? static_cast<std::size_t>(*number) - 1 : step.size() == 1 ? std::string_view("xyz").find(step) : 4;
}

} // namespace

std::string valuePathText(const ValuePath& path) {
    std::string text;
    for (const std::string& step : path) {
        text += (text.empty() || step.starts_with('[') ? "" : ".") + step;
    }
    return text;
}

std::optional<ValuePath> parsePath(std::string_view text) {
    ValuePath path;
    while (!text.empty()) {
        const bool bracketed = text.starts_with('[');
        if (!bracketed && !path.empty()) {
            if (!text.starts_with('.')) {
                return std::nullopt;
            }
            text.remove_prefix(1);
        }
        const std::size_t end = bracketed ? text.find(']') + 1 : std::min(text.find_first_of(".["), text.size());
        if (end == 0) {
            return std::nullopt;
        }
        const bool quoted = bracketed && end >= 4 && (text[1] == '"' || text[1] == '\'') && text[end - 2] == text[1];
        path.emplace_back(quoted ? text.substr(2, end - 4) : text.substr(0, end));
        text.remove_prefix(end);
    }
    return path.empty() ? std::nullopt : std::optional(std::move(path));
}

std::string itemStep(std::int64_t number) {
    return '[' + std::to_string(number) + ']';
}

std::optional<std::int64_t> itemNumber(std::string_view step) {
    if (!step.starts_with('[') || !step.ends_with(']')) {
        return std::nullopt;
    }
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(step.data() + 1, &step.back(), number);
    return error == std::errc{} && end == &step.back() ? std::optional(number) : std::nullopt;
}

std::optional<Value> valueAt(const Value& whole, std::span<const std::string> path) {
    if (path.empty()) {
        return whole;
    }
    if (standsForATable(whole)) {
        return std::nullopt;
    }
    const std::string& step = path.front();
    if (const auto* fields = whole.as<Fields>()) {
        const Value* inner = findField(*fields, step);
        return inner != nullptr ? valueAt(*inner, path.subspan(1)) : Value();
    }
    if (const auto* list = whole.as<ValueList>()) {
        const bool cut = !list->empty() && list->back().as<Opaque>() != nullptr;
        const std::int64_t number = itemNumber(step).value_or(0);
        if (number >= 1 && number <= std::ssize(*list) - (cut ? 1 : 0)) {
            return valueAt((*list)[static_cast<std::size_t>(number - 1)], path.subspan(1));
        }
        return cut ? std::nullopt : std::optional(Value());
    }
    const std::size_t axis = path.size() == 1 ? axisOf(step) : 4;
    if (const auto* vector = whole.as<DVec3>(); vector != nullptr && axis < 3) {
        return (*vector)[static_cast<int>(axis)];
    }
    const auto* rect = whole.as<DVec4>();
    return rect != nullptr && axis < 4 ? Value((*rect)[static_cast<int>(axis)]) : Value();
}

bool isPartial(const Value& value) {
    const auto* list = value.as<ValueList>();
    const auto* fields = value.as<Fields>();
    return standsForATable(value) || (list != nullptr && std::ranges::any_of(*list, isPartial)) ||
           (fields != nullptr && std::ranges::any_of(*fields, isPartial, &Field::value));
}

Value transformPart(const Transform& transform, std::string_view name) {
    return name == "position"   ? widen(transform.position)
           : name == "rotation" ? widen(transform.rotation)
           : name == "scale"    ? widen(transform.scale)
                                : Value();
}

} // namespace fw
