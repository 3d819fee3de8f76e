#pragma once

#include "core/debug/findings/search_progress.h"
#include "core/debug/history/history.h"
#include "core/run/run_source.h"

#include <functional>

namespace fw {

/// One value that two runs disagree on.
struct Difference {
    ObjectId object;      ///< As the authored order names it.
    std::string property; ///< `position`, `enabled`, `exists`, `Script.health`, ...
    std::string authored;
    std::string reordered;
};

/// `At the end of frame 1, camera's "position" is (0, 0, 0) with camera first, but (1, 0, 0) with hero first.`
/// `object` is empty for a value that all scripts share.
[[nodiscard]] std::string differenceText(const Difference& difference, FrameNumber frame, const std::string& object,
                                         const std::string& first, const std::string& second);

/// An outcome that depends on which of two objects comes first.
struct Race {
    ObjectId first; ///< The earlier of the two in the authored order.
    ObjectId second;
    /// The siblings whose order decides it: the two themselves, their ancestors, or those that spawned them.
    ObjectId firstSibling;
    ObjectId secondSibling;
    std::string prefab;   ///< Set if those siblings are a prefab's.
    std::string scene;    ///< The path of the scene in which it shows. Empty for the one that the run began with.
    std::string callback; ///< Empty if the order matters outside any call.
    std::string phase;
    ObjectId reader;      ///< Set if the callback is this object's, which depends on their order.
    ObjectId receiver;    ///< Set if the calls are this object's, which gets an event from each, or collides with each.
    bool collide = false; ///< The `receiver` collides with them.
    FrameNumber frame = 0;                 ///< The first that ends differently.
    FrameNumber callFrame = 0;             ///< That of the calls, which may be an earlier one.
    Position position;                     ///< Before the first of the calls, in the `authored` run.
    std::vector<Difference> differences;   ///< At the end of that frame. The first is the one to name.
    std::map<ObjectId, std::string> names; ///< Of the objects that `text` mentions.
    /// Play each and seek to `frame` to see both outcomes.
    std::shared_ptr<const RunSetup> authored;
    std::shared_ptr<const RunSetup> reordered;

    enum class Ids : std::uint8_t { AtFirstMention, OnlyForNamesakes };
    [[nodiscard]] std::string text(Ids ids = Ids::AtFirstMention) const; ///< A few plain sentences.
};

struct RaceReport {
    static constexpr std::size_t usualMostRaces = 10;

    std::vector<Race> races;
    std::size_t ordersTried = 0;           ///< Besides the authored one.
    std::optional<RunSetup> farthestAlike; ///< The order furthest from the authored one that has none of the `races`.
    bool triesAllOrders = false;
    bool sparedOrders = false; ///< Some were not run, since they only move objects that have nothing in common.
    std::optional<StopReason> rerunStop; ///< The first limit that only another order ran into.
    std::vector<Problem> errors;         ///< Of the run in the authored order.
    bool moreMayRemain = false;          ///< The search was stopped, or gave up after many findings.
    /// The earliest frame in which rounding made rigid bodies part ways. That order was not compared any further.
    std::optional<FrameNumber> roundingFrom;
    /// The first field of a script that ends too large or too deep to be compared whole, as in `the field "grid" of
    /// Map`.
    std::string partlyCompared;

    [[nodiscard]] std::string summary() const;             ///< `No race found; 12 other orders tried.`
    [[nodiscard]] std::vector<std::string> limits() const; ///< Its sentences on what was left out.
};

/// Reruns the source's setup, up to its `lastFrame`, with siblings in other orders, and narrows down what differs. It
/// uses all cores, and may itself run on any thread. If it is cancelled, the report has what was found until then.
[[nodiscard]] Result<RaceReport> findRaces(std::unique_ptr<RunSource> source, SearchProgress& progress,
                                           std::size_t mostRaces = RaceReport::usualMostRaces);

/// Those may share state between worlds, which must then not run at the same time.
[[nodiscard]] bool hasPluginComponents(const Scene& scene, const Profile& profile);

} // namespace fw
