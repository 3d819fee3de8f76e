#include "serialization/trace/value_diff.h"

#include "serialization/trace/trace_fields.h"

#include <utility>

namespace fw {

namespace {

/// A script's other fields are compared in the `deep` records, which hold them whole.
bool isSimpleField(const JsonNode& field) {
    const bool isVector =
        field.size == 3 && field.element(0).isNumber() && field.element(1).isNumber() && field.element(2).isNumber();
    return field.key.find('/') == std::string_view::npos &&
           (field.isNull() || field.isBool() || field.isNumber() || isVector ||
            (field.size == 1 && field["object"].isString()));
}

} // namespace

void ValueDiff::add(std::size_t side, const JsonNode& record, int line) {
    auto& object = *objects_.try_emplace(traceWord(record["object"])).first;
    addValues(side, object, traceInteger(record["component"]), record, line);
    std::int64_t index = 0;
    for (const JsonNode& component : record["components"]) {
        addValues(side, object, index++, component, line);
    }
}

void ValueDiff::addValues(std::size_t side, Objects::value_type& object, std::optional<std::int64_t> component,
                          const JsonNode& owner, int line) {
    const std::string type = traceWord(owner["type"]);
    const std::string prefix = (component ? std::to_string(*component) : "") + "\n" + type;
    for (const std::string_view list : {"values", "fields", "allFields"}) {
        for (const JsonNode& value : owner[list]) {
            // A script's own properties only say which script it is and how it starts, and its fields may have their
            // names.
            if (type == "Script" && (list == "values" ? !owner["kind"] : !isSimpleField(value))) {
                continue;
            }
            const std::string_view dot = type.empty() || value.key.starts_with('[') ? "" : ".";
            const bool isTagged =
                value.size == 1 && (value["color"] || value["file"] || value["rect"] || value["callbacks"]);
            auto& known = *object.second.try_emplace(std::string(prefix).append(dot).append(value.key)).first;
            known.second[side] = {value.isNull() ? std::string() : canonicalJson(isTagged ? *value.begin() : value),
                                  line};
            added_.emplace_back(&object, &known);
        }
    }
}

std::optional<ValueDiff::Difference> ValueDiff::compare() {
    for (const auto& [object, value] : std::exchange(added_, {})) {
        if (const auto& [key, sides] = *value; sides[0].json != sides[1].json) {
            const std::size_t end = key.find('\n');
            return Difference{object->first, key.substr(end + 1),
                              end == 0 ? std::nullopt : std::optional<std::int64_t>(std::stoll(key.substr(0, end))),
                              sides};
        }
    }
    return std::nullopt;
}

void ValueDiff::forget(const std::string& object) {
    objects_.erase(object);
}

} // namespace fw
