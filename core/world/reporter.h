#pragma once

#include "core/base/transform_math.h"
#include "core/world/tree.h"

#include <map>
#include <set>
#include <tuple>

namespace fw::runtime {

/// Logs, warnings and errors: to the trace, and to the embedding program.
class Reporter {
public:
    /// A place in a user's logic: a script's line, a rule, or a C++ component.
    using Site = std::uint32_t;
    static constexpr Site outside = 0;
    static constexpr Site theWorld = 1;

    /// Who is to be told about, for a message that comes later than its cause.
    struct Blame {
        Site site = outside;
        ObjectHandle asker{};
        Seq request = noSeq;
    };

    explicit Reporter(Runtime& runtime) : runtime_(runtime), sources_(2) {}

    [[nodiscard]] bool hasListeners() const;
    [[nodiscard]] Blame blameRunningCall(Seq request = noSeq);

    void log(std::string text);
    void warn(std::string_view code, std::string text, ObjectHandle subject = {});
    void error(std::string_view code, std::string text, ObjectHandle object, Source source);
    /// Reported the first time at each site, and counted after that. From outside it is always reported.
    void hazard(std::string_view code, std::string text, ObjectHandle subject, const Blame& blame);
    void hazard(std::string_view code, std::string text, ObjectHandle subject);
    /// The hazard of an object that could not keep its world transform under a new parent.
    void transformLost(Reparented::Loss loss, ObjectHandle subject, const Blame& blame);
    /// An error, once for each object, that its world transform is beyond 32-bit floats.
    void overflow(ObjectHandle subject);
    /// Ends the run, with `cause` completing "the run stopped: ".
    void stop(const std::string& cause);

    [[nodiscard]] bool stopped() const { return stopReason_.has_value(); }
    [[nodiscard]] const std::optional<Message>& stopReason() const { return stopReason_; }
    [[nodiscard]] std::size_t errorCount() const { return errorCount_; }
    [[nodiscard]] std::string quotedId(ObjectHandle handle) const;

private:
    struct Draft {
        Severity severity;
        std::string_view code;
        std::string text;
        ObjectHandle object;
        ObjectHandle subject{};
        Source source{};
        Seq cause = noSeq;
        bool hazard = false;
    };

    [[nodiscard]] Draft draftHere(Severity severity, std::string_view code, std::string text,
                                  ObjectHandle subject) const;
    [[nodiscard]] Message toMessage(const Draft& draft) const;
    Seq publish(const Draft& draft);

    Runtime& runtime_;
    std::optional<Message> stopReason_;
    std::size_t errorCount_ = 0;
    std::map<std::tuple<std::string, int, std::uint64_t>, Site> sites_;
    std::vector<Source> sources_; ///< By site.
    std::map<std::pair<Site, std::string>, Seq> hazards_;
    std::set<Serial> overflowed_;
};

} // namespace fw::runtime
