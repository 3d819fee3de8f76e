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

/// One of the two traces, at its next record or list of values. It passes over the lines that only add detail.
class ComparedTrace {
public:
    /// The frame, and how many of its phases have begun if the trace says.
    using Time = std::pair<std::int64_t, std::size_t>;

    ComparedTrace(std::istream& in, std::string fileName) : lines_(in, std::move(fileName)) {}

    Result<void> advance(std::vector<Diagnostic>& warnings) {
        for (bool isDetail = true; isDetail;) {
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
            isAtValues_ = false;
            isDetail = !hasEnded() && classifyLine();
        }
        return {};
    }

    [[nodiscard]] bool hasEnded() const { return found_ != TraceLines::Found::Record; }
    [[nodiscard]] bool isCutOff() const { return found_ == TraceLines::Found::CutOff; }
    [[nodiscard]] bool isAtValues() const { return isAtValues_; }
    [[nodiscard]] bool holdsValues() const { return holdsValues_; } ///< So far.
    [[nodiscard]] const TraceLines& lines() const { return lines_; }
    [[nodiscard]] const JsonNode& record() const { return lines_.record(); }

    /// For a comparison with a trace of 0.1.0, which has none of the hazards that came later.
    void passOverLaterHazards() { passesOverLaterHazards_ = true; }
    [[nodiscard]] bool hasProfile() const { return hasProfile_; }
    [[nodiscard]] Time time() const { return hasEnded() ? Time(std::numeric_limits<std::int64_t>::max(), 0) : time_; }

    /// What a field of the record means. Records are numbered as in a trace that holds nothing else.
    [[nodiscard]] std::string meaningOf(std::string_view key) const {
        const JsonNode& field = record()[key];
        const bool isSeq = key == "seq" || key == "by" || key == "cause" || key == "inside";
        const Seq seq = isSeq ? recordNumbers_.find(traceInteger(field).value_or(noSeq)) : noSeq;
        return seq != noSeq ? std::to_string(seq) : canonicalField(field);
    }

private:
    [[nodiscard]] bool isLaterHazard() const {
        const std::string_view code = record()["code"].text;
        return code == "alarm-on-disabled" || code == "enable-too-late" || code == "reparent-too-late" ||
               code == "transform-lost" || code == "physics-limit" ||
               (code == "after-destroy" && !record()["text"].text.starts_with("cannot "));
    }

    /// True if the line only adds detail.
    bool classifyLine() {
        const std::string_view kind = record()["kind"].text;
        const bool isDetail = kind == "profile" || kind == "scene" || kind == "prefab" || kind == "phase" ||
                              kind == "frame" || kind == "note" || (passesOverLaterHazards_ && isLaterHazard());
        isAtValues_ = (kind == "values" || kind == "object") && record()["object"];
        holdsValues_ = holdsValues_ || isAtValues_;
        hasProfile_ = hasProfile_ || kind == "profile";
        if (const std::int64_t frame = traceInteger(record()["frame"]).value_or(0); frame != time_.first) {
            time_ = {frame, 0};
        }
        time_.second += kind == "phase" ? record()["idle"].size + 1 : 0;
        if (const Seq seq = traceInteger(record()["seq"]).value_or(noSeq); seq >= 0 && (isDetail || isAtValues_)) {
            ++otherLines_;
        } else if (seq >= 0) {
            recordNumbers_.add(seq, std::max<Seq>(0, seq - otherLines_));
        }
        return isDetail;
    }

    TraceLines lines_;
    std::optional<TraceLines::Found> found_;
    bool isAtValues_ = false;
    bool holdsValues_ = false;
    bool hasProfile_ = false;
    bool passesOverLaterHazards_ = false;
    Time time_;
    Seq otherLines_ = 0;
    SeqMap recordNumbers_;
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
        if (hasOnlyOneAProfile()) {
            traces_[traces_[0].hasProfile() ? 0 : 1].passOverLaterHazards();
        }
        while (read && diff_.difference.empty() && !(traces_[0].hasEnded() && traces_[1].hasEnded())) {
            read = traces_[0].isAtValues() || traces_[1].isAtValues() ? takeValues() : compareRecords();
            if (read && diff_.difference.empty() && now() > valuesTime_) {
                compareValues();
            }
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

    /// A trace without a profile, as 0.1.0 wrote them, lacks some fields.
    [[nodiscard]] bool hasOnlyOneAProfile() const { return traces_[0].hasProfile() != traces_[1].hasProfile(); }

    Result<void> advanceBoth() {
        const auto read = traces_[0].advance(diff_.warnings);
        return read ? traces_[1].advance(diff_.warnings) : read;
    }

    [[nodiscard]] ComparedTrace::Time now() const { return std::min(traces_[0].time(), traces_[1].time()); }

    /// Takes in the earliest list of values. They are compared once both traces have left its phase.
    Result<void> takeValues() {
        const std::size_t side =
            !traces_[0].isAtValues() || (traces_[1].isAtValues() && traces_[1].time() < traces_[0].time()) ? 1 : 0;
        ComparedTrace& trace = traces_[side];
        // If the other trace waits at an earlier record, that record is the difference.
        if (bothHoldValues() && trace.time() == now()) {
            values_.add(side, trace.record(), trace.lines().lineNumber());
            valuesTime_ = trace.time();
            diff_.sameRecords += side == 0 ? 1 : 0;
        }
        return trace.advance(diff_.warnings);
    }

    void compareValues() {
        if (const auto found = values_.compare()) {
            describe(" in frame " + std::to_string(valuesTime_.first), *found);
        }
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
        } else if (!key && !hasOnlyOneAProfile() && traces_[0].record().size != traces_[1].record().size) {
            describe(diff_, "a key is given twice.");
        }
        if (const JsonNode& record = traces_[0].record();
            diff_.difference.empty() && record["transition"].text == "destroyed") {
            compareValues();
            values_.forget(traceWord(record["object"]));
        }
        if (!diff_.difference.empty()) {
            return {};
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
                const bool isAddition =
                    field.key == "due" || field.key == "before" || field.key == "combined" || field.key == "exactValue";
                if ((isAddition && hasOnlyOneAProfile()) ||
                    traces_[0].meaningOf(field.key) == traces_[1].meaningOf(field.key)) {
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
    ComparedTrace::Time valuesTime_; ///< Of those added last.
    TraceDiff diff_;
    std::optional<TraceDiff> inCount_;
};

} // namespace

Result<TraceDiff> diffTraces(const std::filesystem::path& left, const std::filesystem::path& right,
                             SearchProgress* progress) {
    const auto first = openTraceFile(left, progress);
    if (!first) {
        return first.error();
    }
    const auto second = openTraceFile(right, progress);
    if (!second) {
        return second.error();
    }
    std::array<ComparedTrace, 2> traces{ComparedTrace(**first, pathToUtf8(left)),
                                        ComparedTrace(**second, pathToUtf8(right))};
    return TraceComparison(traces).run();
}

} // namespace fw
