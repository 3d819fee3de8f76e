// A call that repeats another's effects, though it removes, disables or reparents what that one already has, or gets
// the very same event.

#include "core/debug/analysis/trace_detector.h"

namespace fw {
namespace {

class TracedRepeats final : public TraceDetector {
public:
    using TraceDetector::TraceDetector;

    void examine(const TracedFrame& frame) override {
        // An event may take a frame to arrive. What comes later is another occasion.
        std::erase_if(firsts_, [&](const auto& it) { return frame.number - it.second.frame > 1; });
        for (const TracedEffect& effect : frame.effects) {
            if (effect.call != nullptr && effect.request != nullptr) {
                examineRequest(effect);
            }
        }
        std::map<std::tuple<Seq, Serial, std::uint16_t, std::uint16_t, int>, const TracedCall*> deliveries;
        for (const TracedCall& call : frame.calls) {
            const CallRecord& it = call.record;
            if (it.cause != noSeq && !it.event.empty()) {
                const std::tuple key(it.cause, it.site.object, it.site.component, it.callback.index, it.source.line);
                examineDelivery(*deliveries.try_emplace(key, &call).first->second, call);
            }
        }
    }

private:
    struct FirstRequest {
        FrameNumber frame = 0;
        const TracedEffect* effect = nullptr;
    };

    void examineRequest(const TracedEffect& effect) {
        const RequestRecord& request = *effect.request;
        const bool reparents = effect.asks(RequestRole::SetParent);
        if (!effect.removes() && !reparents && !request.flag()) {
            return;
        }
        const RequestRole role = effect.removes() ? RequestRole::Remove
                                 : reparents      ? RequestRole::SetParent
                                                  : RequestRole::Disable;
        const auto [known, isNew] =
            firsts_.try_emplace({request.object, role}, FirstRequest{effect.call->frame, &effect});
        const TracedEffect& first = *known->second.effect;
        if (first.request->parent != request.parent || first.request->flag() != request.flag()) {
            known->second = {effect.call->frame, &effect};
        } else if (!isNew && request.flag() != true && changesItsTarget(first)) {
            compareCalls(first, effect);
        }
    }

    /// Some scripts disable an object in every frame, and some move it among its siblings.
    [[nodiscard]] static bool changesItsTarget(const TracedEffect& it) {
        return it.asks(RequestRole::SetParent) ? it.request->parent != it.parent
                                               : it.removes() || it.target.requested.value_or(it.target.ownFlag);
    }

    /// The calls that made the requests, and then their callers for as long as those are one function too.
    void compareCalls(const TracedEffect& firstRequest, const TracedEffect& request) {
        constexpr int mostLevels = 16;
        const Serial target = request.request->object;
        const TracedCall* first = firstRequest.call;
        const TracedCall* second = request.call;
        for (int level = 0; level < mostLevels && !second->isWithin(*first) && !first->isWithin(*second); ++level) {
            if (const TracedEffect* repeated = repeatedEffect(*first, *second, &request)) {
                // Each of two shots may well make its own sparks.
                const bool isItsOwn = first->object() != second->object() && repeated->request != nullptr;
                const std::string earlier = text(first->record) == text(second->record) ? "it" : text(first->record);
                report(kinds::tracedTwice, isItsOwn ? Certainty::Suspicion : Certainty::Bug,
                       {*repeated,
                        {target, second->object(), repeated->place.object},
                        {request.source, firstRequest.source}},
                       inFrameText(second->frame) + ", " + text(second->record) + " " + text(request) + ", as " +
                           earlier + " has done " +
                           (first->frame == second->frame ? "just before" : lowerCased(inFrameText(first->frame))) +
                           ". The rest is done twice too: it " + text(*repeated) + ".");
                return;
            }
            first = first->parent;
            second = second->parent;
            if (first == nullptr || second == nullptr || !first->isSameFunctionAs(*second)) {
                return;
            }
        }
    }

    void examineDelivery(const TracedCall& first, const TracedCall& second) {
        const CallRecord& call = second.record;
        const bool isSame = &first != &second && first.isSameFunctionAs(second) && first.record.event == call.event &&
                            first.record.sender == call.sender && first.record.other == call.other &&
                            first.record.inside == call.inside && call.inside != noSeq;
        if (const TracedEffect* repeated = isSame ? repeatedEffect(first, second, nullptr) : nullptr) {
            report(kinds::subscribedTwice, Certainty::Bug,
                   {*repeated, {second.object(), repeated->place.object}, {call.source}},
                   inFrameText(second.frame) + ", " + text(call) +
                       " is called twice for one event. The second time, it " + text(*repeated) + ".");
        }
    }

    /// `request` is the one that was made again, if any.
    [[nodiscard]] const TracedEffect* repeatedEffect(const TracedCall& first, const TracedCall& second,
                                                     const TracedEffect* request) const {
        const std::vector<const TracedEffect*> earlier = first.allEffects();
        for (const TracedEffect* effect : second.allEffects()) {
            const auto isRepeated = [&](const TracedEffect* it) {
                return addsUp(*it, *effect, request) && (request == nullptr || run().isDeliberate(*it));
            };
            if (std::ranges::any_of(earlier, isRepeated)) {
                return effect;
            }
        }
        return nullptr;
    }

    /// The two do the same, perhaps to different objects, and that is more than doing it once.
    [[nodiscard]] bool addsUp(const TracedEffect& first, const TracedEffect& second,
                              const TracedEffect* request) const {
        const bool haveOneLine = !first.source.empty() && first.source == second.source;
        if (first.place.name != second.place.name || (first.place != second.place && !haveOneLine)) {
            return false;
        }
        if (second.request != nullptr) { // An event that is delivered at once counts by what its handlers do.
            return second.asks(RequestRole::Spawn) || (second.asks(RequestRole::Send) && second.request->due);
        }
        if (!survives(second.place.object) || second.relative == false) {
            return false;
        }
        const double step = stepOf(second);
        const bool counts = step != 0 && step == std::round(step) && (second.relative || step == stepOf(first));
        if (request == nullptr || request->removes()) {
            return counts || second.relative == true;
        }
        return counts && !run().isPartOf(second.place.object, request->request->object);
    }

    /// By how much a number, or the length of a list, has grown.
    [[nodiscard]] static double stepOf(const TracedEffect& write) {
        const auto amountOf = [](const Value& value) {
            const auto* list = value.as<ValueList>();
            return list != nullptr ? static_cast<double>(list->size()) : value.as<double>() ? *value.as<double>() : 0;
        };
        return amountOf(write.to) - amountOf(write.from);
    }

    std::map<std::pair<Serial, RequestRole>, FirstRequest> firsts_;
};

} // namespace

std::unique_ptr<TraceDetector> detectTracedRepeats(const TracedRun& run) {
    return std::make_unique<TracedRepeats>(run);
}

} // namespace fw
