#include "core/debug/history/moment.h"

#include "core/debug/history/move_sum.h"

#include <algorithm>

namespace fw {
namespace {

constexpr std::size_t journalLength = 16;

using DeltaList = std::vector<Serial> MomentDelta::*;
constexpr std::array<DeltaList, 4> deltaLists{&MomentDelta::placed, &MomentDelta::status, &MomentDelta::moved,
                                              &MomentDelta::components};

void sortUnlessSorted(std::vector<Serial>& serials) {
    if (!std::is_sorted(serials.begin(), serials.end())) {
        std::sort(serials.begin(), serials.end());
    }
}

void mergeInto(std::vector<Serial>& target, const std::vector<Serial>& more) {
    if (target.empty()) {
        target = more;
        return;
    }
    std::vector<Serial> merged;
    std::set_union(target.begin(), target.end(), more.begin(), more.end(), std::back_inserter(merged));
    target = std::move(merged);
}

/// Many slices are added up first, which is much quicker than going to each object's state many times.
template <class Visit>
void forEachMoveOf(const std::vector<MoveLog::Slice>& slices, Visit visit) {
    constexpr std::size_t mostOneByOne = 3;
    MoveSum sum;
    for (const MoveLog::Slice& slice : slices) {
        slices.size() <= mostOneByOne ? slice.forEach(visit) : sum.add(slice);
    }
    sum.forEach(visit);
}

} // namespace

/// Lists each object once, however often it changes.
class Moment::DeltaBuilder {
public:
    DeltaBuilder(MomentDelta& delta, std::vector<std::uint8_t>& listed) : delta_(delta), listed_(listed) {}

    void add(const Move& move) { list(2, move.object); }

    void add(const Change& change) {
        if (std::holds_alternative<change::Of<change::Place>>(change.what)) {
            list(0, change.object);
        } else if (const auto* status = std::get_if<change::Of<Status>>(&change.what)) {
            list(1, change.object);
            if (status->from.life != status->to.life) {
                list(0, change.object);
            }
        } else if (!std::holds_alternative<change::Queue>(change.what)) {
            list(3, change.object);
        }
    }

    void finish() {
        for (const DeltaList member : deltaLists) {
            sortUnlessSorted(delta_.*member);
            for (const Serial serial : delta_.*member) {
                listed_[serial] = 0;
            }
        }
    }

private:
    void list(unsigned which, Serial serial) {
        if (const auto bit = static_cast<std::uint8_t>(1U << which); (listed_[serial] & bit) == 0) {
            listed_[serial] |= bit;
            (delta_.*deltaLists[which]).push_back(serial);
        }
    }

    MomentDelta& delta_;
    std::vector<std::uint8_t>& listed_;
};

Moment::Moment(const History& history, Revision firstRevision)
    : history_(history), presentFrames_(history.framesRecorded()), position_(history.end()),
      since_(history.step(position_, Step::Frame, Direction::Backward).value_or(position_)), revision_(firstRevision) {
    MomentDelta unused;
    findAboutToChange(unused);
}

void Moment::seek(Position position, Step unit) {
    position = history_.clamp(position);
    MomentDelta delta;
    listed_.resize(history_.lastSerial() + std::size_t{1});
    DeltaBuilder builder(delta, listed_);
    const Position from = std::exchange(position_, position);
    isPresent_ = position == history_.end();
    presentFrames_ = history_.framesRecorded();
    const bool goesTheSameWay = !isPresent_ && own_ && ownPosition_ == from && !isNearerFromTheEnd();
    if (!isPresent_) {
        bringOwnState(goesTheSameWay ? &builder : nullptr);
    }
    if (!goesTheSameWay) {
        travel(from, position, nullptr, &builder);
    }
    builder.finish();
    findAboutToChange(delta);
    since_ = history_.step(position, unit, Direction::Backward).value_or(position);
    passes_.reset();
    lastStep_.reset();
    ++revision_;
    journal_.push_back(std::move(delta));
    if (journal_.size() > journalLength) {
        journal_.pop_front();
    }
}

bool Moment::isNearerFromTheEnd() const {
    constexpr FrameNumber framesForACopy = 64; // They take about as long as a copy of the whole state.
    return !own_ ||
           std::abs(position_.frame - ownPosition_.frame) > history_.lastFrame() - position_.frame + framesForACopy;
}

void Moment::bringOwnState(DeltaBuilder* builder) const {
    if (isNearerFromTheEnd()) {
        own_ = history_.present();
        ownPosition_ = history_.end();
    }
    travel(std::exchange(ownPosition_, position_), position_, &*own_, builder);
    isPresent_ = false;
}

void Moment::travel(Position from, Position to, WorldState* state, DeltaBuilder* builder) const {
    const bool forward = to > from;
    const Direction direction = forward ? Direction::Forward : Direction::Backward;
    const auto slices = history_.between(std::min(from, to), std::max(from, to));
    for (std::size_t step = 0; step < slices.size(); ++step) {
        const FrameSlice& slice = slices[forward ? step : slices.size() - 1 - step];
        for (std::size_t index = 0; index < slice.changes.size(); ++index) {
            const Change& change = slice.changes[forward ? index : slice.changes.size() - 1 - index];
            if (state != nullptr) {
                state->apply(change, direction);
            }
            if (builder != nullptr) {
                builder->add(change);
            }
        }
        if (state != nullptr) {
            slice.fields.forEach(direction, [&](const FieldChange& change) { state->apply(change, direction); });
        }
    }
    forEachMoveOf(history_.movesBetween(std::min(from, to), std::max(from, to)), [&](const Move& move) {
        if (state != nullptr) {
            move.applyTo(state->editTransform(move.object));
        }
        if (builder != nullptr) {
            builder->add(move);
        }
    });
}

void Moment::forget(std::span<const Serial> objects) {
    if (ownPosition_ < history_.begin()) {
        own_.reset();
    }
    for (const Serial serial : own_ ? objects : std::span<const Serial>()) {
        own_->forget(serial);
    }
    if (since_ < history_.begin()) {
        since_ = history_.begin();
        lastStep_.reset();
    }
}

MomentDelta Moment::changesSince(Revision revision) const {
    MomentDelta delta;
    if (revision == 0 || revision > revision_ || revision_ - revision > journal_.size()) {
        delta.everything = true;
        return delta;
    }
    for (std::size_t index = journal_.size() - (revision_ - revision); index < journal_.size(); ++index) {
        for (const DeltaList member : deltaLists) {
            mergeInto(delta.*member, journal_[index].*member);
        }
    }
    return delta;
}

bool Moment::wouldBeOn(Serial serial) const {
    const bool inherits = profile().childrenInheritEnabled;
    for (; serial != noObject; serial = inherits ? object(serial).parent : noObject) {
        if (const Status& status = object(serial).status; !status.requested.value_or(status.ownFlag)) {
            return false;
        }
    }
    return true;
}

void Moment::findAboutToChange(MomentDelta& delta) {
    std::vector<Serial> flipping;
    for (const Serial root : state().unsettled()) {
        const bool on = wouldBeOn(root);
        if (on == object(root).status.combined) {
            continue;
        }
        // A child that is unsettled itself gets a turn of its own.
        std::size_t next = flipping.size();
        for (flipping.push_back(root); next < flipping.size() && profile().childrenInheritEnabled; ++next) {
            for (Serial child = object(flipping[next]).firstChild; child != noObject;
                 child = object(child).nextSibling) {
                const Status& status = object(child).status;
                if (!status.requested && !status.reparented && (on && status.ownFlag) != status.combined) {
                    flipping.push_back(child);
                }
            }
        }
    }
    sortUnlessSorted(flipping);
    std::vector<Serial> changed;
    std::set_symmetric_difference(flipping.begin(), flipping.end(), aboutToChange_.begin(), aboutToChange_.end(),
                                  std::back_inserter(changed));
    mergeInto(delta.status, changed);
    aboutToChange_ = std::move(flipping);
}

bool Moment::isAboutToChange(Serial serial) const {
    return std::binary_search(aboutToChange_.begin(), aboutToChange_.end(), serial);
}

} // namespace fw
