#include "serialization/trace/value_diff.h"

#include "serialization/trace/trace_fields.h"

#include <utility>

namespace fw {

void ValueDiff::add(std::size_t side, const JsonNode& record, int line) {
    auto& object = *objects_.try_emplace(traceWord(record["object"])).first;
    const auto component = traceInteger(record["component"]);
    const std::string type = traceWord(record["type"]);
    const std::string prefix = (component ? std::to_string(*component) : "") + "\n" + type;
    for (const JsonNode& value : record["values"]) {
        const std::string_view dot = type.empty() || value.key.starts_with('[') ? "" : ".";
        auto& known = *object.second.try_emplace(std::string(prefix).append(dot).append(value.key)).first;
        known.second[side] = {value.isNull() ? std::string() : canonicalJson(value), line};
        added_.emplace_back(&object, &known);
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
