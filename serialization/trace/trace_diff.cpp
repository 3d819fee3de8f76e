#include "serialization/trace/trace_diff.h"

#include "core/base/text.h"
#include "serialization/json/json_text.h"
#include "serialization/trace/seq_map.h"
#include "serialization/trace/trace_fields.h"
#include "serialization/trace/trace_lines.h"
#include "serialization/trace/value_diff.h"

#include <algorithm>
#include <istream>

namespace fw {
namespace {

/// One of the two traces, at its next record.
class ComparedTrace {
public:
    using Time = std::pair<std::int64_t, Phase>;

    ComparedTrace(std::istream& in, std::string fileName) : lines_(in, std::move(fileName)) {}

    Result<void> advance(std::vector<Diagnostic>& warnings) {
        const bool isFirst = !found_;
        found_ = lines_.next();
        if (found_ == TraceLines::Found::BadLine) {
            return lines_.fault();
        }
        if (isFirst && hasEnded()) {
            return lines_.here("not a JSON Lines trace: it has no record", Severity::Error);
        }
        if (isCutOff()) {
            warnings.push_back(lines_.fault());
        }
        isAtValues_ = !hasEnded() && isValuesRecord(record());
        holdsValues_ = holdsValues_ || isAtValues_;
        if (const Seq seq = hasEnded() ? noSeq : traceInteger(record()["seq"]).value_or(noSeq); seq >= 0) {
            if (isAtValues_) {
                ++valuesRecords_;
            } else {
                withoutValues_.add(seq, std::max<Seq>(0, seq - valuesRecords_));
            }
        }
        return {};
    }

    [[nodiscard]] bool hasEnded() const { return found_ != TraceLines::Found::Record; }
    [[nodiscard]] bool isCutOff() const { return found_ == TraceLines::Found::CutOff; }
    [[nodiscard]] bool isAtValues() const { return isAtValues_; }
    [[nodiscard]] bool holdsValues() const { return holdsValues_; } ///< So far.
    [[nodiscard]] const TraceLines& lines() const { return lines_; }
    [[nodiscard]] const JsonNode& record() const { return lines_.record(); }

    [[nodiscard]] Time time() const {
        return hasEnded() ? Time(std::numeric_limits<std::int64_t>::max(), Phase::Draw)
                          : Time(traceInteger(record()["frame"]).value_or(0),
                                 fromName<Phase>(record()["phase"].text).value_or(Phase::Load));
    }

    /// What a field of the record means. Records are numbered as in a trace that holds no values.
    [[nodiscard]] std::string meaningOf(std::string_view key) const {
        const JsonNode& field = record()[key];
        const bool isSeq = key == "seq" || key == "by" || key == "cause" || key == "inside";
        const Seq seq = isSeq ? withoutValues_.find(traceInteger(field).value_or(noSeq)) : noSeq;
        return seq != noSeq ? std::to_string(seq) : canonicalField(field);
    }

private:
    TraceLines lines_;
    std::optional<TraceLines::Found> found_;
    bool isAtValues_ = false;
    bool holdsValues_ = false;
    Seq valuesRecords_ = 0;
    SeqMap withoutValues_;
};

std::string placeOf(const JsonNode& record, std::initializer_list<std::string_view> keys) {
    std::string place;
    for (const std::string_view key : keys) {
        if (!record[key].text.empty()) {
            place.append(place.empty() ? " in " : ", ").append(key).append(" ").append(record[key].text);
        }
    }
    return place;
}

std::string inFirstAndSecond(const std::string& first, const std::string& second) {
    const auto shown = [](const std::string& json) { return json.empty() ? "missing" : json; };
    return " is " + shown(first) + " in the first and " + shown(second) + " in the second.";
}

class TraceComparison {
public:
    explicit TraceComparison(std::array<ComparedTrace, 2>& traces) : traces_(traces) {}

    Result<TraceDiff> run() {
        auto read = advanceBoth();
        while (read && diff_.difference.empty() && !(traces_[0].hasEnded() && traces_[1].hasEnded())) {
            read = areValuesNext() ? compareValues() : compareRecords();
        }
        if (!read) {
            return read.error();
        }
        if (diff_.difference.empty() && traces_[0].isCutOff() != traces_[1].isCutOff()) {
            describe(diff_, "one is cut off.");
        }
        if (diff_.difference.empty() && traces_[0].holdsValues() != traces_[1].holdsValues()) {
            diff_.warnings.push_back({Severity::Warning, traces_[traces_[0].holdsValues() ? 1 : 0].lines().fileName(),
                                      0, 0,
                                      "this trace holds no values, so positions, properties and script fields were "
                                      "not compared; write it again to guard them too"});
        }
        if (diff_.difference.empty() && inCount_) {
            inCount_->warnings = diff_.warnings;
            return *inCount_;
        }
        return diff_;
    }

private:
    [[nodiscard]] bool bothHoldValues() const { return traces_[0].holdsValues() && traces_[1].holdsValues(); }

    Result<void> advanceBoth() {
        const auto read = traces_[0].advance(diff_.warnings);
        return read ? traces_[1].advance(diff_.warnings) : read;
    }

    [[nodiscard]] bool areValuesNext() const {
        if (traces_[0].isAtValues() == traces_[1].isAtValues()) {
            return traces_[0].isAtValues();
        }
        const std::size_t side = traces_[0].isAtValues() ? 0 : 1;
        return !bothHoldValues() || traces_[side].time().first <= traces_[1 - side].time().first;
    }

    /// Takes in one phase's values from each trace that has any. If only one trace holds values, they are passed over.
    Result<void> compareValues() {
        const std::size_t earlier =
            !traces_[0].isAtValues() || (traces_[1].isAtValues() && traces_[1].time() < traces_[0].time()) ? 1 : 0;
        const ComparedTrace::Time time = traces_[earlier].time();
        const std::string place = placeOf(traces_[earlier].record(), {"frame"});
        const bool counts = bothHoldValues();
        // The other trace may have a record too many, or be in the next fixed step or pass. The next records tell.
        const bool mustWait = !traces_[1 - earlier].isAtValues() && traces_[1 - earlier].time() <= time;
        for (std::size_t side = 0; side < 2; ++side) {
            for (ComparedTrace& trace = traces_[side]; trace.isAtValues() && trace.time() == time;) {
                if (counts) {
                    values_.add(side, trace.record(), trace.lines().lineNumber());
                    diff_.sameRecords += side == 0 ? 1 : 0;
                }
                if (auto read = trace.advance(diff_.warnings); !read) {
                    return read;
                }
            }
        }
        if (const auto found = mustWait ? std::nullopt : values_.compare()) {
            describe(place, *found);
        }
        return {};
    }

    Result<void> compareRecords() {
        if (traces_[0].hasEnded() || traces_[1].hasEnded()) {
            describe(diff_, traces_[0].hasEnded() ? "the first has ended." : "the second has ended.");
            return {};
        }
        const auto key = differentField();
        if (key && (*key != "count" || !inCount_)) {
            // A hazard's count is of the whole run, so it differs before the record at which the runs part.
            const auto shown = [&](std::size_t side) {
                const JsonNode& field = traces_[side].record()[*key];
                return field ? opaqueFrom(field).text : std::string();
            };
            describe(*key == "count" ? inCount_.emplace(diff_) : diff_,
                     inQuotes(*key) + inFirstAndSecond(shown(0), shown(1)));
        } else if (!key && traces_[0].record().size != traces_[1].record().size) {
            describe(diff_, "a key is given twice.");
        }
        if (const auto found = diff_.difference.empty() ? values_.compare() : std::nullopt) {
            describe(placeOf(traces_[0].record(), {"frame"}), *found);
        }
        if (!diff_.difference.empty()) {
            return {};
        }
        if (const JsonNode& record = traces_[0].record(); record["transition"].text == "destroyed") {
            values_.forget(traceWord(record["object"]));
        }
        ++diff_.sameRecords;
        return advanceBoth();
    }

    /// The first; but `seq` only if no other differs, and `count` only if not even that does.
    [[nodiscard]] std::optional<std::string_view> differentField() const {
        if (traces_[0].lines().text() == traces_[1].lines().text()) {
            return std::nullopt;
        }
        std::optional<std::string_view> lastResort;
        for (const ComparedTrace& trace : traces_) {
            for (const JsonNode& field : trace.record()) {
                if (traces_[0].meaningOf(field.key) == traces_[1].meaningOf(field.key)) {
                    continue;
                }
                if (field.key != "seq" && field.key != "count") {
                    return field.key;
                }
                lastResort = lastResort == "seq" ? lastResort : field.key;
            }
        }
        return lastResort;
    }

    void describe(TraceDiff& diff, const std::string& what) const {
        for (std::size_t side = 0; side < 2; ++side) {
            const TraceLines& lines = traces_[side].lines();
            diff.records[side] =
                lines.here(std::string(traces_[side].hasEnded() ? "(it ends here)" : lines.text()), Severity::Log);
        }
        const ComparedTrace& shown = traces_[traces_[1].time() < traces_[0].time() ? 1 : 0];
        diff.difference = "The traces differ" +
                          (shown.hasEnded() ? "" : placeOf(shown.record(), {"frame", "phase", "seq", "object"})) +
                          ": " + what;
    }

    void describe(const std::string& place, const ValueDiff::Difference& found) {
        const std::string owner =
            inQuotes(found.object) + (found.component ? " (component " + std::to_string(*found.component) + ")" : "");
        diff_.difference = "The traces differ" + place + ": " + found.name + " of " + owner +
                           inFirstAndSecond(found.sides[0].json, found.sides[1].json);
        for (std::size_t side = 0; side < 2; ++side) {
            const auto& [json, line] = found.sides[side];
            diff_.records[side] = {Severity::Log, traces_[side].lines().fileName(), line, 0,
                                   found.name + (json.empty() ? " is missing" : " = " + json) +
                                       (traces_[side].hasEnded() ? " (no record follows that frame)" : "")};
        }
    }

    std::array<ComparedTrace, 2>& traces_;
    ValueDiff values_;
    TraceDiff diff_;
    std::optional<TraceDiff> inCount_;
};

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
    std::array<ComparedTrace, 2> traces{ComparedTrace(**first, pathToUtf8(left)),
                                        ComparedTrace(**second, pathToUtf8(right))};
    return TraceComparison(traces).run();
}

} // namespace fw
