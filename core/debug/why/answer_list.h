#pragma once

#include "core/debug/why/why.h"

namespace fw {

/// An answer's place in the order of time, around the frame that is explained.
struct When {
    enum class Part : std::uint8_t { Summary, Earlier, ThisFrame, ToCome };

    Part part = Part::Summary;
    std::int64_t coarse = 0; ///< Orders those of one part, before `fine` does.
    std::int64_t fine = 0;
    std::string heading;

    [[nodiscard]] static When summary();
    /// The record may be of an earlier frame, even one that is no longer kept.
    [[nodiscard]] static When ofRecord(const History& history, FrameNumber frame, Seq record);
    [[nodiscard]] static When ofInstant(const History& history, FrameNumber frame, Instant instant);
    /// Where it first began in that frame, or would have.
    [[nodiscard]] static When ofPhase(const History& history, FrameNumber frame, PhaseId phase);
    [[nodiscard]] static When ofDue(Due due);
};

/// Takes answers in any order, and gives them in the order of time.
class AnswerList {
public:
    void add(Answer::Topic topic, When when, std::vector<Phrase> phrases);
    [[nodiscard]] bool has(Answer::Topic topic) const;
    /// Those of the same time stay as added. Of a topic that has very many, one answer counts those in the middle.
    [[nodiscard]] std::vector<Answer> sorted() &&;

private:
    struct Entry {
        Answer::Topic topic = Answer::Topic::State;
        When when;
        std::vector<Phrase> phrases;
    };

    std::vector<Entry> entries_;
    std::map<Answer::Topic, std::size_t> counts_;
};

} // namespace fw
