#include "core/debug/findings/cause_search.h"

#include "core/debug/findings/call_alignment.h"

#include <algorithm>

namespace fw {
namespace {

class CauseSearch {
public:
    CauseSearch(const LockstepRuns& runs, const Elimination& elimination, Serial reader)
        : runs_(runs), elimination_(elimination), reader_(reader), excluded_{reader} {
        const History& history = runs.history(0);
        for (FrameNumber frame = history.firstFrame(); frame <= runs.frame(); ++frame) {
            const auto& spans = history.frame(frame).spans;
            const std::size_t end = frame == runs.frame() ? runs.divergingSpan() + 1 : spans.size();
            for (std::uint32_t index = 0; index < end; ++index) {
                if (spans[index].calls > 1) {
                    spans_.push_back({frame, index, spans[index].phase});
                }
            }
        }
        std::ranges::reverse(spans_);
    }

    std::optional<Suspects> run() {
        constexpr int mostTries = 5;
        for (int tries = 0; tries < mostTries; ++tries) {
            const auto index = latestThatMatters();
            if (!index) {
                break;
            }
            if (auto suspects = pairIn(*index)) {
                return suspects;
            }
        }
        return std::nullopt;
    }

private:
    struct Span {
        FrameNumber frame;
        std::uint32_t index;
        PhaseId phase;
    };
    /// A span in which these objects' own calls changed places.
    struct Shuffle {
        std::size_t span;
        std::vector<Serial> objects;
    };
    using Calls = std::vector<const CallEffect*>;

    [[nodiscard]] CallAlignment alignmentOf(std::size_t span) const {
        return {runs_, spans_[span].frame, spans_[span].index};
    }

    [[nodiscard]] static Calls ownCallsDisplacedIn(const CallAlignment& alignment) {
        Calls calls = alignment.displaced();
        std::erase_if(calls, [](const CallEffect* it) { return it->actor != it->object; });
        return calls;
    }

    [[nodiscard]] static std::vector<Serial> objectsOf(std::span<const CallEffect* const> calls) {
        std::vector<Serial> objects;
        std::ranges::transform(calls, std::back_inserter(objects), &CallEffect::object);
        return objects;
    }

    void gatherShuffles(std::size_t count) {
        for (; shuffles_.size() < count && spansRead_ < spans_.size(); ++spansRead_) {
            if (auto objects = objectsOf(ownCallsDisplacedIn(alignmentOf(spansRead_))); !objects.empty()) {
                displaced_.insert(objects.begin(), objects.end());
                shuffles_.push_back({spansRead_, std::move(objects)});
            }
        }
    }

    template <class Objects>
    [[nodiscard]] SuppressedCalls suppressFrom(std::size_t shuffle, const Objects& objects) const {
        const Span& span = spans_[shuffles_[shuffle].span];
        SuppressedCalls calls{span.frame, span.phase, {}};
        for (const Serial object : objects) {
            if (!excluded_.contains(object)) {
                calls.lineages.insert(runs_.lineageOf(0, object));
            }
        }
        return calls;
    }

    /// With those objects' calls suppressed from that shuffle on, and all that are ever displaced from the following
    /// one.
    [[nodiscard]] bool remains(std::size_t shuffle, const std::vector<Serial>& objects) const {
        std::vector<SuppressedCalls> suppressed{suppressFrom(shuffle, objects)};
        if (shuffle > 0) {
            suppressed.push_back(suppressFrom(shuffle - 1, displaced_));
        }
        return elimination_.remainsWith(suppressed);
    }

    std::optional<std::size_t> latestThatMatters() {
        const auto remainsAmong = [this](std::size_t count) {
            return remains(count - 1, shuffles_[count - 1].objects);
        };
        for (std::size_t tooFew = 0;;) {
            gatherShuffles(2 * tooFew + 1);
            const std::size_t count = std::min(2 * tooFew + 1, shuffles_.size());
            if (count == tooFew) {
                return std::nullopt;
            }
            if (!remainsAmong(count)) {
                return lastNeeded(tooFew, count, remainsAmong);
            }
            tooFew = count;
        }
    }

    [[nodiscard]] const CallEffect& culpritAmong(const Calls& calls, std::size_t shuffle) const {
        return *calls[lastNeeded(0, calls.size(), [&](std::size_t count) {
            return remains(shuffle, objectsOf(std::span(calls).first(count)));
        })];
    }

    /// If it finds no pair, the object that seemed to matter is one that the reader merely needs, and is excluded.
    std::optional<Suspects> pairIn(std::size_t shuffle) {
        const CallAlignment alignment = alignmentOf(shuffles_[shuffle].span);
        Calls calls = ownCallsDisplacedIn(alignment);
        const auto ofReader = std::ranges::find(calls, reader_, &CallEffect::object);
        const CallEffect* seen = ofReader != calls.end() ? *ofReader : nullptr;
        const auto passesReader = [&](const CallEffect* it) {
            return seen != nullptr && alignment.changedPlaces(*seen, *it);
        };
        std::stable_partition(calls.begin(), calls.end(), passesReader);
        const CallEffect& one = culpritAmong(calls, shuffle);

        // In a race of two calls, suppressing either is enough. A script that takes its first child fails this test.
        std::erase_if(
            calls, [&](const CallEffect* it) { return it->object == reader_ || !alignment.changedPlaces(one, *it); });
        if (!calls.empty() && !remains(shuffle, objectsOf(calls))) {
            const CallEffect& other = culpritAmong(calls, shuffle);
            return deliveriesOf(one.object, other.object, shuffles_[shuffle].span).value_or(alignment.pair(one, other));
        }
        if (passesReader(&one)) {
            return alignment.pair(*seen, one);
        }
        excluded_.insert(one.object);
        return std::nullopt;
    }

    /// The reader's calls for events from the two, or collisions with them, if those changed places after that span.
    [[nodiscard]] std::optional<Suspects> deliveriesOf(Serial one, Serial other, std::size_t span) const {
        while (span-- > 0) {
            if (const PhaseId phase = spans_[span].phase;
                phase != PhaseRole::Events && phase != PhaseRole::Physics && phase != PhaseRole::Collision) {
                continue;
            }
            const CallAlignment alignment = alignmentOf(span);
            const auto& all = alignment.side(0).all();
            const auto callFor = [&](Serial partner) {
                return std::ranges::find_if(
                    all, [&](const CallEffect& it) { return it.object == reader_ && it.partner() == partner; });
            };
            const auto first = callFor(one);
            const auto second = callFor(other);
            if (first != all.end() && second != all.end() && alignment.conflict(*first, *second)) {
                return alignment.pair(*first, *second);
            }
        }
        return std::nullopt;
    }

    const LockstepRuns& runs_;
    const Elimination& elimination_;
    Serial reader_;
    std::set<Serial> excluded_;
    std::vector<Span> spans_; ///< Latest first, as are the shuffles.
    std::size_t spansRead_ = 0;
    std::vector<Shuffle> shuffles_;
    std::set<Serial> displaced_;
};

} // namespace

std::optional<Suspects> searchForCause(const LockstepRuns& runs, const Elimination& elimination, Serial reader) {
    return CauseSearch(runs, elimination, reader).run();
}

} // namespace fw
