#pragma once

#include "core/debug/analysis/finding_kinds.h"
#include "core/debug/findings/races.h"
#include <map>

namespace fw {

/// One of two runs that a finding compares.
struct ComparedRun {
    std::string title; ///< `As authored: Camera before Hero`, `At 30 frames a second`.
    std::shared_ptr<const RunSetup> setup;
    FrameNumber frame = 0;     ///< At its end the two differ.
    FrameNumber callFrame = 0; ///< Holds the calls that decide it.
    /// How it departs from the run that the scene gives, as a sentence. Empty if it does not.
    std::string caveat{};
};

struct RunComparison {
    std::array<ComparedRun, 2> runs;
    /// `authored` is of the first run, and `reordered` of the second. The first is the one to name.
    std::vector<Difference> differences;
    std::string phase; ///< Of the calls that decide it, which are those of the finding's objects.
};

enum class Certainty : std::uint8_t { Bug, Suspicion };

/// A bug, or as a note something that is only suspicious.
struct Finding {
    std::string code;              ///< Stable; listed in docs/bugs.md.
    std::string title;             ///< Of its kind: `Lost write`.
    std::string message;           ///< What happened, in a few sentences. It calls objects by their names.
    std::string cure;              ///< Empty if there is no usual one.
    std::vector<ObjectId> objects; ///< The one most at fault comes first.
    /// Tells it from others of its code on the same objects: a value's, an event's or a callback's name. May be empty.
    std::string about{};
    std::vector<Source> sources{}; ///< The lines and rules, the most telling first.
    bool isNote = false;

    /// Just before the call to look at. What `check` found has none, or in a later scene one where that has begun.
    std::optional<Position> moment{};
    /// The run in which that moment is. It may have another frame rate than the one that was analyzed. Null for a
    /// trace.
    std::shared_ptr<const RunSetup> run{};
    std::string caveat{};                      ///< As `ComparedRun::caveat`, of `run`.
    std::optional<RunComparison> comparison{}; ///< Set if it comes of comparing two runs.

    std::vector<std::string> symptoms{}; ///< The messages of other findings that probably have the same cause.
    /// The scene's entry that accepts it; or, of a `stale-acceptance`, the entry that matches nothing.
    std::optional<Acceptance> entry{};
    Rank rank = Rank::Cause;
    std::string scene{}; ///< The path of the scene that holds at its moment. Empty for the one that was analyzed.
    std::map<ObjectId, std::string> elsewhere{}; ///< Those of its objects that are of another scene, and their names.

    [[nodiscard]] static Finding of(const FindingKind& kind, std::string message);
    // These leave out what is empty or there already.
    void addObject(const ObjectId& id);
    void addSource(const Source& source);

    /// What the scene must hold to accept it.
    [[nodiscard]] Acceptance acceptance(std::string reason) const;
};

/// `In frame 3`, `During the load`
[[nodiscard]] std::string inFrameText(FrameNumber frame);

/// With a full stop, unless it ends with a mark of its own.
[[nodiscard]] std::string asSentence(const std::string& words);

struct Analysis {
    std::vector<Finding> findings; ///< The most certain come first.
    std::vector<Finding> notes;    ///< With a `stale-acceptance` for each acceptance that matches nothing.
    std::vector<Finding> accepted;
    std::vector<std::string> searched; ///< A sentence each, like `notSearched`.
    std::vector<std::string> notSearched;
    bool cancelled = false;
    bool hasScene = true;                      ///< It is not of a trace, so its findings can be accepted.
    std::vector<Acceptance> acceptedElsewhere; ///< By the other scenes that the run entered.
    std::vector<Finding> found;                ///< As they came, so that other acceptances can rank them again.

    [[nodiscard]] std::string summary() const; ///< `1 bug found, 2 notes, 1 accepted.`
};

} // namespace fw
