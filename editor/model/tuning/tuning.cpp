#include "editor/model/tuning/tuning.h"

#include "editor/model/session/play_session.h"

namespace fw {
namespace {

constexpr std::array<std::pair<std::string_view, std::optional<DVec3> Action::*>, 3> settableParts{
    {{"position", &Action::position}, {"rotation", &Action::rotation}, {"scale", &Action::scale}}};

Action actionSetting(const ValueAddress& address, Value value) {
    Action action{.kind = ActionKind::Set, .target = address.object};
    if (address.kind != ValueAddress::Kind::Transform) {
        action.component = address.component;
        action.properties = {{address.path.front(), std::move(value)}};
        return action;
    }
    for (const auto& [name, part] : settableParts) {
        if (const auto* vector = value.as<DVec3>(); vector != nullptr && name == address.path.front()) {
            action.*part = *vector;
        }
    }
    return action;
}

std::optional<Value> valueSetBy(const Input& input, ValueAddress address) {
    address.kind = address.kind == ValueAddress::Kind::Field ? ValueAddress::Kind::Property : address.kind;
    for (auto& [each, value] : valuesSetBy(input)) {
        if (each == address) {
            return std::move(value);
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<std::pair<ValueAddress, Value>> valuesSetBy(const Input& input) {
    std::vector<std::pair<ValueAddress, Value>> values;
    const auto* action = std::get_if<Action>(&input);
    if (action == nullptr || action->kind != ActionKind::Set) {
        return values;
    }
    for (const auto& [name, part] : settableParts) {
        if (const std::optional<DVec3>& vector = action->*part) {
            values.push_back({{action->target, ValueAddress::Kind::Transform, 0, {std::string(name)}}, *vector});
        }
    }
    if (const int* index = std::get_if<int>(&action->component)) {
        for (const Field& field : action->properties) {
            values.push_back(
                {{action->target, ValueAddress::Kind::Property, static_cast<std::uint16_t>(*index), {field.name}},
                 field.value});
        }
    }
    return values;
}

void Tuning::set(const ValueAddress& address, Value value) {
    if (waiting(address) == value) {
        return;
    }
    // In this order, no panel sees the moment's own value in between.
    const bool replaces = waiting(address).has_value();
    session_.request(actionSetting(address, std::move(value)));
    if (replaces) {
        withdraw(address);
    }
}

void Tuning::withdraw(const ValueAddress& address) {
    for (std::size_t index = 0; index < session_.queued().size(); ++index) {
        if (valueSetBy(session_.queued()[index], address)) {
            return session_.withdraw(index);
        }
    }
}

std::optional<Value> Tuning::waiting(const ValueAddress& address) const {
    for (const Input& input : session_.queued()) {
        if (auto value = valueSetBy(input, address)) {
            return value;
        }
    }
    return std::nullopt;
}

} // namespace fw
