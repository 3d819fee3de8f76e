#pragma once

#include "core/base/transform_math.h"
#include "core/world/tracer.h"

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

    /// The call that a message is about, kept for a message that comes later than that call.
    struct Attribution {
        Site site = outside;
        ObjectHandle requester{};
        Seq request = noSeq;
    };

    Reporter(const WorldOptions& options, const Tree& tree, const FramePosition& position, CallStack& stack,
             const Catalog& catalog, Tracer& tracer)
        : options_(options), tree_(tree), position_(position), stack_(stack), catalog_(catalog), tracer_(tracer) {}

    [[nodiscard]] bool hasRecipient() const; ///< If not, there is no need to put a text together.
    [[nodiscard]] Attribution attributeToRunningCall(Seq request = noSeq);

    void log(std::string text);
    void warn(std::string_view code, std::string text, ObjectHandle subject = {});
    void error(std::string_view code, std::string text, ObjectHandle object, Source source);
    /// Reported the first time at each site, and counted after that. From outside it is always reported.
    void hazard(std::string_view code, std::string text, ObjectHandle subject, const Attribution& attribution);
    void hazard(std::string_view code, std::string text, ObjectHandle subject);
    /// The hazard of an object that could not keep its world transform under a new parent.
    void transformLost(Reparented::Loss loss, ObjectHandle subject, const Attribution& attribution);
    /// An error, once for each object, that its world transform is beyond 32-bit floats.
    void overflow(ObjectHandle subject);
    /// Gives that error for each topmost object whose world transform overflows.
    void findOverflows();
    /// Ends the run, with `cause` completing "the run stopped: ".
    void stop(const std::string& cause);
    /// Whether the run has stopped, after asking `WorldOptions::shouldStop`. Long work calls it now and then.
    bool pollStop();

    [[nodiscard]] bool stopped() const { return stopReason_.has_value(); }
    [[nodiscard]] const std::optional<Message>& stopReason() const { return stopReason_; }
    [[nodiscard]] std::size_t errorCount() const { return errorCount_; }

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

    const WorldOptions& options_;
    const Tree& tree_;
    const FramePosition& position_;
    CallStack& stack_;
    const Catalog& catalog_;
    Tracer& tracer_;

    std::optional<Message> stopReason_;
    std::size_t errorCount_ = 0;
    std::map<std::tuple<std::string, int, std::uint64_t>, Site> sites_;
    std::vector<Source> sources_ = std::vector<Source>(2); ///< By site.
    std::map<std::pair<Site, std::string>, Seq> hazards_;
    std::set<Serial> overflowed_;
};

/// What a spawn was given for the Script of its root, and who gave it.
struct SpawnProperties {
    Fields values;
    Reporter::Attribution attribution;
};

} // namespace fw::runtime
