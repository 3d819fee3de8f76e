#pragma once

#include "core/debug/history/moment.h"
#include "editor/model/document/folding.h"

#include <QString>
#include <limits>

namespace fw {

struct Lane {
    Serial object = noObject;
    std::uint16_t depth = 0;
    bool hasChildren = false;
    bool folded = false;
};

/// While any part of it is set, the lanes that pass are listed flat, folded or not.
struct LaneFilter {
    QString text{};                               ///< Part of a name or an id.
    std::optional<std::vector<Serial>> objects{}; ///< Sorted.
    bool onlyBusy = false;                        ///< Only objects that made or got a request other than a move.

    [[nodiscard]] bool any() const { return !text.isEmpty() || objects || onlyBusy; }
    bool operator==(const LaneFilter&) const = default;
};

/// A run's objects in the tree's order. One that is not alive at the moment keeps its place among its siblings, so
/// that lanes stand still while time moves.
class Lanes {
public:
    explicit Lanes(const Folding& folding) : folding_(folding) {}

    /// Leaves out the objects that exist in none of the frames `first` to `last`. While the tree stays as it is, this
    /// costs next to nothing.
    void update(const Moment& moment, FrameNumber first, FrameNumber last);
    void clear();
    void refold() { foldingStale_ = true; }
    void setFilter(LaneFilter filter);

    [[nodiscard]] const std::vector<Lane>& shown() const { return shown_; }
    /// -1 if it has no lane.
    [[nodiscard]] int rowOf(Serial object) const { return object < rows_.size() ? rows_[object] : -1; }
    /// Its own row, or that of the folded ancestor that hides it.
    [[nodiscard]] int rowFor(Serial object) const { return object < anchors_.size() ? rows_[anchors_[object]] : -1; }

private:
    struct Node {
        FrameNumber born = 0;
        FrameNumber ended = std::numeric_limits<FrameNumber>::max();
        Serial parent = noObject;
        bool folded = false;
        bool matches = true;
        bool busy = false;
    };

    void followTree(const Moment& moment);
    void adopt(const Moment& moment, Serial object);
    void sortChildren(const Moment& moment, Serial parent);
    void readNewFrames(const History& history);
    void markBusy(const FrameLog& frame);
    void readFolding(const History& history);
    [[nodiscard]] bool matches(const History& history, Serial object) const;
    void flatten();
    void cutToRange(FrameNumber first, FrameNumber last);

    const Folding& folding_;
    LaneFilter filter_;
    std::vector<Node> nodes_; ///< By serial, like `children_`, `anchors_` and `rows_`.
    std::vector<std::vector<Serial>> children_;
    std::vector<Serial> anchors_;
    std::vector<int> rows_;
    std::vector<Lane> ordered_;
    std::vector<Lane> shown_;

    Revision revision_ = 0;
    FrameNumber firstKept_ = 0;
    FrameNumber readThrough_ = -1;
    FrameNumber lastBirth_ = 0;
    FrameNumber firstEnd_ = std::numeric_limits<FrameNumber>::max();
    std::optional<std::pair<FrameNumber, FrameNumber>> range_;
    bool orderStale_ = true;
    bool foldingStale_ = true;
};

} // namespace fw
