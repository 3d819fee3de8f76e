#include "core/debug/findings/cause_search.h"

#include "core/debug/findings/lineup.h"

#include <algorithm>

namespace fw {
namespace {

class CauseSearch {
public:
    CauseSearch(const TwinRuns& twins, const Elimination& elimination, Serial witness)
        : twins_(twins), elimination_(elimination), witness_(witness), spared_{witness} {
        const History& history = twins.history(0);
        for (FrameNumber frame = history.firstFrame(); frame <= twins.frame(); ++frame) {
            const auto& spans = history.frame(frame).spans;
            const std::size_t end = frame == twins.frame() ? twins.partingSpan() + 1 : spans.size();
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
    using Calls = std::vector<const Deed*>;

    [[nodiscard]] Lineup lineupOf(std::size_t span) const { return {twins_, spans_[span].frame, spans_[span].index}; }

    [[nodiscard]] static Calls ownCallsDisplacedIn(const Lineup& lineup) {
        Calls calls = lineup.displaced();
        std::erase_if(calls, [](const Deed* it) { return it->actor != it->object; });
        return calls;
    }

    [[nodiscard]] static std::vector<Serial> objectsOf(std::span<const Deed* const> calls) {
        std::vector<Serial> objects;
        std::ranges::transform(calls, std::back_inserter(objects), &Deed::object);
        return objects;
    }

    void gatherShuffles(std::size_t count) {
        for (; shuffles_.size() < count && spansRead_ < spans_.size(); ++spansRead_) {
            if (auto objects = objectsOf(ownCallsDisplacedIn(lineupOf(spansRead_))); !objects.empty()) {
                displaced_.insert(objects.begin(), objects.end());
                shuffles_.push_back({spansRead_, std::move(objects)});
            }
        }
    }

    template <class Objects>
    [[nodiscard]] Silence silenceFrom(std::size_t shuffle, const Objects& objects) const {
        const Span& span = spans_[shuffles_[shuffle].span];
        Silence silence{span.frame, span.phase, {}};
        for (const Serial object : objects) {
            if (!spared_.contains(object)) {
                silence.lineages.insert(twins_.lineageOf(0, object));
            }
        }
        return silence;
    }

    /// With those objects silent from that shuffle on, and all that are ever displaced from the following one.
    [[nodiscard]] bool remains(std::size_t shuffle, const std::vector<Serial>& objects) const {
        std::vector<Silence> silences{silenceFrom(shuffle, objects)};
        if (shuffle > 0) {
            silences.push_back(silenceFrom(shuffle - 1, displaced_));
        }
        return elimination_.remainsWith(silences);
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

    [[nodiscard]] const Deed& culpritAmong(const Calls& calls, std::size_t shuffle) const {
        return *calls[lastNeeded(0, calls.size(), [&](std::size_t count) {
            return remains(shuffle, objectsOf(std::span(calls).first(count)));
        })];
    }

    /// Without a pair, it spares the object that seemed to matter: the witness only needs it to get that far.
    std::optional<Suspects> pairIn(std::size_t shuffle) {
        const Lineup lineup = lineupOf(shuffles_[shuffle].span);
        Calls calls = ownCallsDisplacedIn(lineup);
        const auto ofWitness = std::ranges::find(calls, witness_, &Deed::object);
        const Deed* seen = ofWitness != calls.end() ? *ofWitness : nullptr;
        const auto passesWitness = [&](const Deed* it) { return seen != nullptr && lineup.changedPlaces(*seen, *it); };
        std::stable_partition(calls.begin(), calls.end(), passesWitness);
        const Deed& one = culpritAmong(calls, shuffle);

        // In a race of two calls, silencing either is enough. A script that takes its first child fails this test.
        std::erase_if(calls, [&](const Deed* it) { return it->object == witness_ || !lineup.changedPlaces(one, *it); });
        if (!calls.empty() && !remains(shuffle, objectsOf(calls))) {
            const Deed& other = culpritAmong(calls, shuffle);
            return deliveriesOf(one.object, other.object, shuffles_[shuffle].span).value_or(lineup.pair(one, other));
        }
        if (passesWitness(&one)) {
            return lineup.pair(*seen, one);
        }
        spared_.insert(one.object);
        return std::nullopt;
    }

    /// The witness's calls for events from the two, or collisions with them, if those changed places after that span.
    [[nodiscard]] std::optional<Suspects> deliveriesOf(Serial one, Serial other, std::size_t span) const {
        while (span-- > 0) {
            if (const PhaseId phase = spans_[span].phase;
                phase != PhaseRole::Events && phase != PhaseRole::Physics && phase != PhaseRole::Collision) {
                continue;
            }
            const Lineup lineup = lineupOf(span);
            const auto& all = lineup.side(0).all();
            const auto callFor = [&](Serial partner) {
                return std::ranges::find_if(
                    all, [&](const Deed& it) { return it.object == witness_ && it.partner() == partner; });
            };
            const auto first = callFor(one);
            const auto second = callFor(other);
            if (first != all.end() && second != all.end() && lineup.areRivals(*first, *second)) {
                return lineup.pair(*first, *second);
            }
        }
        return std::nullopt;
    }

    const TwinRuns& twins_;
    const Elimination& elimination_;
    Serial witness_;
    std::set<Serial> spared_;
    std::vector<Span> spans_; ///< Latest first, as are the shuffles.
    std::size_t spansRead_ = 0;
    std::vector<Shuffle> shuffles_;
    std::set<Serial> displaced_;
};

} // namespace

std::optional<Suspects> searchForCause(const TwinRuns& twins, const Elimination& elimination, Serial witness) {
    return CauseSearch(twins, elimination, witness).run();
}

} // namespace fw
