#include "editor/panels/timeline/lanes.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"

#include <algorithm>

namespace fw {
namespace {

/// Forgetting objects takes a rebuild, which a large scene should not pay for in every frame.
constexpr std::size_t objectsPerRebuildFrame = 1000;

Serial laneParentOf(const Moment& moment, Serial object) {
    const ObjectState& state = moment.object(object);
    const bool placed = state.status.life == Life::Alive || state.status.life == Life::Destroyed;
    const Serial parent = placed ? state.parent : moment.info(object).firstParent;
    return moment.info(parent).id.empty() ? noObject : parent;
}

} // namespace

void Lanes::update(const Moment& moment, FrameNumber first, FrameNumber last) {
    const History& history = moment.history();
    if (static_cast<std::size_t>(history.firstFrame() - firstKept_) > nodes_.size() / objectsPerRebuildFrame) {
        clear();
    }
    if (revision_ != moment.revision() || nodes_.size() <= history.lastSerial()) {
        followTree(moment);
    }
    readNewFrames(history);
    if (std::exchange(foldingStale_, false)) {
        readFolding(history);
    }
    if (std::exchange(orderStale_, false)) {
        flatten();
    }
    // Ranges that differ only where nothing is born or ends are one range.
    cutToRange(first <= firstEnd_ ? 0 : first, std::min(last, lastBirth_));
}

void Lanes::clear() {
    nodes_.clear();
    children_.clear();
    anchors_.clear();
    rows_.clear();
    shown_.clear();
    revision_ = 0;
    readThrough_ = -1;
    lastBirth_ = 0;
    firstEnd_ = Node{}.ended;
    orderStale_ = true;
    foldingStale_ = true;
}

void Lanes::setFilter(LaneFilter filter) {
    if (filter != filter_) {
        filter_ = std::move(filter);
        clear();
    }
}

void Lanes::followTree(const Moment& moment) {
    const MomentDelta delta = moment.changesSince(revision_);
    if (delta.everything) {
        clear();
        firstKept_ = moment.history().firstFrame();
    }
    revision_ = moment.revision();
    const auto known = static_cast<Serial>(std::max<std::size_t>(nodes_.size(), 1));
    nodes_.resize(std::size_t{moment.history().lastSerial()} + 1);
    children_.resize(nodes_.size());

    std::vector<Serial> touched;
    const auto touch = [&](Serial parent) {
        if (touched.empty() || touched.back() != parent) {
            touched.push_back(parent);
        }
    };
    for (Serial object = known; object < nodes_.size(); ++object) {
        adopt(moment, object);
        touch(nodes_[object].parent);
    }
    for (const Serial object : delta.placed) {
        const Serial parent = laneParentOf(moment, object);
        touch(nodes_[object].parent);
        if (std::exchange(nodes_[object].parent, parent) != parent) {
            children_[parent].push_back(object);
            touch(parent);
            orderStale_ = true;
        }
    }
    std::sort(touched.begin(), touched.end());
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    for (const Serial parent : touched) {
        sortChildren(moment, parent);
    }
}

void Lanes::adopt(const Moment& moment, Serial object) {
    const ObjectInfo& info = moment.info(object);
    if (info.id.empty()) {
        return;
    }
    Node& node = nodes_[object];
    node.born = info.lifetime.empty() ? 0 : info.lifetime.front().from.frame;
    node.parent = laneParentOf(moment, object);
    node.folded = !foldingStale_ && folding_.isFolded(info.id);
    node.matches = matches(moment.history(), object);
    children_[node.parent].push_back(object);
    lastBirth_ = std::max(lastBirth_, node.born);
    orderStale_ = true;
}

void Lanes::sortChildren(const Moment& moment, Serial parent) {
    std::vector<Serial> absent;
    for (const Serial child : children_[parent]) {
        if (nodes_[child].parent == parent && !moment.object(child).alive()) {
            absent.push_back(child);
        }
    }
    std::sort(absent.begin(), absent.end());

    // Serials count in the order of creation, which is the siblings' order unless one was reparented.
    std::vector<Serial> sorted;
    sorted.reserve(children_[parent].size());
    auto next = absent.begin();
    for (Serial child = moment.object(parent).firstChild; child != noObject; child = moment.object(child).nextSibling) {
        for (; next != absent.end() && *next < child; ++next) {
            sorted.push_back(*next);
        }
        sorted.push_back(child);
    }
    sorted.insert(sorted.end(), next, absent.end());
    if (sorted != children_[parent]) {
        children_[parent] = std::move(sorted);
        orderStale_ = true;
    }
}

void Lanes::readNewFrames(const History& history) {
    auto number = readThrough_ < history.firstFrame() ? history.firstFrame()
                                                      : history.frameBeyond(readThrough_, Direction::Forward);
    for (; number; number = history.frameBeyond(*number, Direction::Forward)) {
        const FrameLog& frame = history.frame(*number);
        for (const Serial object : frame.ended) {
            nodes_[object].ended = *number;
            firstEnd_ = std::min(firstEnd_, *number);
            range_.reset();
        }
        if (filter_.onlyBusy) {
            markBusy(frame);
        }
        readThrough_ = *number;
    }
}

void Lanes::markBusy(const FrameLog& frame) {
    const auto mark = [&](Serial object) { orderStale_ |= !std::exchange(nodes_[object].busy, true); };
    for (const LogEntry& entry : frame.entries) {
        if (const auto request = frame.wholeAs<RequestRecord>(entry);
            request && request->request != RequestRole::Move) {
            mark(request->caller);
            mark(request->object);
        } else if (entry.kind == LogEntry::Kind::Message) {
            mark(frame.objectOf(entry));
        }
    }
}

void Lanes::readFolding(const History& history) {
    for (Node& node : nodes_) {
        node.folded = false;
    }
    for (const Serial object : history.findAll({folding_.folded().begin(), folding_.folded().end()})) {
        nodes_[object].folded = true;
    }
    orderStale_ = true;
}

bool Lanes::matches(const History& history, Serial object) const {
    if (filter_.objects && !std::ranges::binary_search(*filter_.objects, object)) {
        return false;
    }
    return filter_.text.isEmpty() || objectText(history, object).contains(filter_.text, Qt::CaseInsensitive) ||
           toQString(history.info(object).id).compare(filter_.text, Qt::CaseInsensitive) == 0;
}

void Lanes::flatten() {
    struct Level {
        const Serial* next;
        const Serial* end;
        Serial hiddenBy;
    };
    const auto levelBelow = [&](Serial object, Serial hiddenBy) {
        return Level{children_[object].data(), children_[object].data() + children_[object].size(), hiddenBy};
    };
    const bool flat = filter_.any();
    ordered_.clear();
    anchors_.assign(nodes_.size(), noObject);
    for (std::vector<Level> path{levelBelow(noObject, noObject)}; !path.empty();) {
        if (path.back().next == path.back().end) {
            path.pop_back();
            continue;
        }
        const Serial object = *path.back().next++;
        const Serial hiddenBy = path.back().hiddenBy;
        const Node& node = nodes_[object];
        const bool hasChildren = !children_[object].empty();
        anchors_[object] = hiddenBy == noObject ? object : hiddenBy;
        if (flat && node.matches && (node.busy || !filter_.onlyBusy)) {
            ordered_.push_back({object});
        } else if (!flat && hiddenBy == noObject) {
            ordered_.push_back({object, static_cast<std::uint16_t>(path.size() - 1), hasChildren, node.folded});
        }
        if (hasChildren) {
            path.push_back(levelBelow(object, node.folded && !flat ? anchors_[object] : hiddenBy));
        }
    }
    range_.reset();
}

void Lanes::cutToRange(FrameNumber first, FrameNumber last) {
    if (std::exchange(range_, std::pair(first, last)) == std::pair(first, last)) {
        return;
    }
    shown_.clear();
    rows_.assign(nodes_.size(), -1);
    for (const Lane& lane : ordered_) {
        if (nodes_[lane.object].born <= last && nodes_[lane.object].ended >= first) {
            rows_[lane.object] = static_cast<int>(shown_.size());
            shown_.push_back(lane);
        }
    }
}

} // namespace fw
