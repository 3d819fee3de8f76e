#include "serialization/trace/trace_diff.h"

#include "core/scene/text.h"
#include "serialization/json/json_text.h"
#include "serialization/trace/trace_lines.h"

#include <istream>

namespace fw {
namespace {

bool sameJson(const JsonNode& left, const JsonNode& right) {
    if (left.kind != right.kind || left.size != right.size) {
        return false;
    }
    if (!left.isArray() && !left.isObject()) {
        // A double cannot tell long whole numbers apart, such as addresses used for ids.
        const auto isDigits = [](const JsonNode& it) {
            return it.text.find_first_not_of("0123456789") == std::string_view::npos;
        };
        return left.isNumber() && !(isDigits(left) && isDigits(right))
                   ? left.number == right.number && left.integer() == right.integer()
                   : left.text == right.text;
    }
    auto other = right.begin();
    for (const JsonNode& item : left) {
        if (!sameJson(item, (*other).key == item.key ? *other : right[item.key])) {
            return false;
        }
        ++other;
    }
    return true;
}

std::string placeOf(const JsonNode& record) {
    std::string place;
    for (const std::string_view key : {"frame", "phase", "seq"}) {
        if (!record[key].text.empty()) {
            place.append(place.empty() ? " in " : ", ").append(key).append(" ").append(record[key].text);
        }
    }
    return place;
}

std::string firstDifferentField(const JsonNode& left, const JsonNode& right) {
    const auto shown = [](const JsonNode& it) { return it ? opaqueFrom(it).text : "missing"; };
    for (const JsonNode* record : {&left, &right}) {
        for (const JsonNode& field : *record) {
            if (!sameJson(left[field.key], right[field.key])) {
                return inQuotes(field.key) + " is " + shown(left[field.key]) + " in the first and " +
                       shown(right[field.key]) + " in the second.";
            }
        }
    }
    return "a key is given twice.";
}

bool differOnlyInCount(const JsonNode& left, const JsonNode& right) {
    for (const JsonNode& field : left) {
        if (field.key != "count" && !sameJson(field, right[field.key])) {
            return false;
        }
    }
    return left.size == right.size && left["count"] && right["count"];
}

Result<TraceDiff> diffLines(std::array<TraceLines, 2>& traces) {
    using Found = TraceLines::Found;
    // A hazard's count is of the whole run, so it differs before the record at which the runs part.
    std::optional<TraceDiff> inCount;
    for (TraceDiff diff;; ++diff.sameRecords) {
        std::array<bool, 2> has{};
        for (std::size_t side = 0; side < 2; ++side) {
            const Found found = traces[side].next();
            has[side] = found == Found::Record;
            if (found == Found::BadLine) {
                return traces[side].fault();
            }
            if (!has[side] && diff.sameRecords == 0) {
                return traces[side].here("not a JSON Lines trace: it has no record", Severity::Error);
            }
            if (found == Found::CutOff) {
                diff.warnings.push_back(traces[side].fault());
            }
        }
        if (!has[0] && !has[1] && diff.warnings.size() != 1) {
            return inCount.value_or(diff);
        }
        if (has[0] && has[1] &&
            (traces[0].text() == traces[1].text() || sameJson(traces[0].record(), traces[1].record()))) {
            continue;
        }
        for (std::size_t side = 0; side < 2; ++side) {
            diff.records[side] =
                traces[side].here(has[side] ? std::string(traces[side].text()) : "(it ends here)", Severity::Log);
        }
        diff.difference = "The traces differ" + (has[0] || has[1] ? placeOf(traces[has[0] ? 0 : 1].record()) : "") +
                          ": " +
                          (has[0] && has[1] ? firstDifferentField(traces[0].record(), traces[1].record())
                           : has[0]         ? "the second has ended."
                           : has[1]         ? "the first has ended."
                                            : "one is cut off.");
        if (!has[0] || !has[1] || !differOnlyInCount(traces[0].record(), traces[1].record())) {
            return diff;
        }
        inCount = inCount.value_or(diff);
    }
}

} // namespace

Result<TraceDiff> diffTraces(const std::filesystem::path& left, const std::filesystem::path& right) {
    const auto first = openTraceFile(left);
    if (!first) {
        return first.error();
    }
    const auto second = openTraceFile(right);
    if (!second) {
        return second.error();
    }
    std::array<TraceLines, 2> traces{TraceLines(**first, pathToUtf8(left)), TraceLines(**second, pathToUtf8(right))};
    return diffLines(traces);
}

} // namespace fw
