#include "core/debug/why/value_lookup.h"

#include "core/base/text.h"
#include "core/debug/history/value_names.h"

namespace fw {

Result<ValueAddress> valueCalled(const std::string& wanted, const Moment& moment, Serial object) {
    if (moment.object(object).status.life == Life::Unborn) {
        return failure(moment.info(object).name + " does not exist yet in frame " +
                       std::to_string(moment.position().frame));
    }
    const auto name = parsePath(wanted);
    if (!name) {
        return failure(inQuotes(wanted) +
                       " is no value's name; write one as position, speed, Spin.speed, stats.hp or bag[2]");
    }
    const std::vector<ValueAddress> found = valuesNamed(moment, object, *name);
    if (found.size() == 1) {
        return found.front();
    }
    std::string names;
    for (const ValueAddress& value : found) {
        names += (names.empty() ? "" : " or ") + valueName(moment, value);
    }
    return failure(found.empty() ? noValueText(wanted, moment, object)
                                 : inQuotes(wanted) + " could be in several components of " + moment.info(object).name +
                                       "; give " + names);
}

Result<ValueAddress> moduleValueCalled(const std::string& wanted, const Field& module) {
    const ValuePath name = parsePath(wanted).value_or(ValuePath{wanted});
    std::vector<ValuePath> found;
    std::vector<std::string> names;
    for (const Field& group : partsOf(module.value)) {
        if (group.name == name.front() && name.size() > 1) {
            return ValueAddress{module.name, ValueAddress::Kind::Module, 0, name};
        }
        for (const Field& variable : partsOf(group.value)) {
            names.push_back(variable.name);
            if (variable.name == name.front()) {
                found.push_back({group.name});
                found.back().insert(found.back().end(), name.begin(), name.end());
            }
        }
    }
    if (found.size() == 1) {
        return ValueAddress{module.name, ValueAddress::Kind::Module, 0, found.front()};
    }
    return failure(found.empty()
                       ? "the module " + module.name + " has no value " + inQuotes(wanted) +
                             didYouMean(name.front(), std::vector<std::string_view>(names.begin(), names.end()))
                       : inQuotes(wanted) + " could be several values of the module " + module.name + "; give " +
                             valuePathText(found[0]) + " or " + valuePathText(found[1]));
}

bool tellsOfAValue(const std::optional<ValueWrites>& writes) {
    const auto hasValue = [](const ValueWrite& it) { return it.from != Value() || it.to != Value(); };
    return writes && (!writes->value.empty() || std::ranges::any_of(writes->writes, hasValue));
}

std::string noValueText(const std::string& wanted, const Moment& moment, Serial object) {
    const std::vector<std::string> names = valueNamesOf(moment, object);
    return moment.info(object).name + " has no value " + inQuotes(wanted) + " in frame " +
           std::to_string(moment.position().frame) +
           didYouMean(wanted.substr(wanted.rfind('.') + 1), std::vector<std::string_view>(names.begin(), names.end()));
}

Fields partsOf(const Value& value) {
    Fields parts;
    if (const auto* fields = value.as<Fields>()) {
        parts = *fields;
    } else if (const auto* list = value.as<ValueList>()) {
        for (const Value& item : *list) {
            parts.push_back({itemStep(std::ssize(parts) + 1), item});
        }
        if (!list->empty() && list->back().as<Opaque>() != nullptr) { // It stands for the items that were cut off.
            parts.pop_back();
        }
    } else if (const auto* vector = value.as<DVec3>()) {
        parts = {{"x", vector->x}, {"y", vector->y}, {"z", vector->z}};
    } else if (const auto* rect = value.as<DVec4>()) {
        for (int index = 0; index < 4; ++index) {
            parts.push_back({itemStep(index + 1), (*rect)[index]});
        }
    }
    return parts;
}

std::vector<std::string> valueCompletions(const Moment& moment, Serial object, std::size_t most) {
    std::vector<std::pair<std::string, Value>> found;
    std::set<std::string> seen;
    for (const std::string& name : valueNamesOf(moment, object)) {
        if (found.size() < most && seen.insert(name).second) {
            for (const ValueAddress& value : valuesNamed(moment, object, {name})) {
                found.emplace_back(valueName(moment, value), valueOf(moment, object, value).value_or(Value()));
            }
        }
    }
    std::vector<std::string> names;
    while (names.size() < std::min(found.size(), most)) {
        const auto [name, value] = std::move(found[names.size()]);
        names.push_back(name);
        for (Field& part : found.size() < most ? partsOf(value) : Fields()) {
            found.emplace_back(valuePathText({name, part.name}), std::move(part.value));
        }
    }
    return names;
}

} // namespace fw
