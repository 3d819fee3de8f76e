#include "core/debug/breakpoints/breakpoints.h"

#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/debug/history/component_state.h"
#include "core/debug/history/value_names.h"

#include <algorithm>

namespace fw {
namespace {

/// Looks through one frame for the hits of one breakpoint after another, and keeps the nearest.
class HitSearch {
public:
    HitSearch(const History& history, FrameNumber frame, Position from, Direction direction)
        : history_(history), profile_(history.profile()), log_(history.frame(frame)), frame_(frame), from_(from),
          forward_(direction == Direction::Forward) {}

    void search(const Breakpoint& breakpoint, std::size_t index) {
        breakpoint_ = &breakpoint;
        index_ = index;
        targets_ = history_.findAll({breakpoint.target});
        std::visit([this](const auto& on) { search(on); }, breakpoint.on);
    }

    [[nodiscard]] const std::optional<BreakpointHit>& nearest() const { return nearest_; }

private:
    [[nodiscard]] bool inScope(Serial object) const {
        switch (breakpoint_->scope) {
        case Breakpoint::Scope::Object:
            return std::ranges::binary_search(targets_, object);
        case Breakpoint::Scope::Prefab:
            return history_.info(object).prefab == breakpoint_->target;
        default:
            return true;
        }
    }

    template <class Id>
    [[nodiscard]] bool isNamed(Id id, const std::string& wanted) const {
        return wanted.empty() || profile_.nameOf(id) == wanted;
    }

    void offer(Position position, Serial object, Seq record) {
        const auto beyond = [this](Position a, Position b) { return forward_ ? a > b : a < b; };
        if (beyond(position, from_) && (!nearest_ || beyond(nearest_->position, position))) {
            nearest_ = {position, index_, object, record};
        }
    }

    /// For something that concerns two objects.
    void offerEither(Position position, Serial first, Serial second, Seq record) {
        if (inScope(first) || inScope(second)) {
            offer(position, inScope(first) ? first : second, record);
        }
    }

    [[nodiscard]] Position after(const LogEntry& entry) const { return {frame_, entry.span, entry.callsBefore}; }

    template <class Kind, class Visit>
    void forEachRecord(Visit visit) const {
        for (const LogEntry& entry : log_.entries) {
            if (const auto what = log_.wholeAs<Kind>(entry)) {
                visit(entry, *what);
            }
        }
    }

    /// All but those in runs.
    template <class Matches>
    void searchSingleCalls(Matches matches) {
        const auto offerCall = [&](const LogEntry& entry, Serial object) {
            if (inScope(object)) {
                offer(history_.before(entry.seq).value_or(from_), object, entry.seq);
            }
        };
        for (const LogEntry& entry : log_.entries) {
            const auto call = log_.plainCallOf(entry);
            if (call && matches(call->callback, history_.eventOf(*call))) {
                offerCall(entry, call->site.object);
            }
        }
        forEachRecord<CallRecord>([&](const LogEntry& entry, const CallRecord& call) {
            if (matches(call.callback, call.event)) {
                offerCall(entry, call.site.object);
            }
        });
    }

    void search(const breakOn::Call& on) {
        searchSingleCalls(
            [&](CallbackId callback, std::string_view /*event*/) { return isNamed(callback, on.callback); });
        for (const LogEntry& entry : log_.entries) {
            const auto* run = log_.runOf(entry);
            if (run == nullptr || !isNamed(run->callback, on.callback)) {
                continue;
            }
            const CallList callList = history_.callListOf(*run);
            for (std::uint32_t offset = 0; offset < run->count; ++offset) {
                if (const Serial object = (*callList)[run->first + offset].object; inScope(object)) {
                    offer({frame_, entry.span, entry.callsBefore + offset}, object, log_.seqOfCall(entry, offset));
                }
            }
        }
    }

    void search(const breakOn::Event& on) {
        searchSingleCalls([&](CallbackId /*callback*/, std::string_view event) {
            return !event.empty() && (on.name.empty() || on.name == event);
        });
    }

    void search(const breakOn::Request& on) {
        forEachRecord<RequestRecord>([&](const LogEntry& entry, const RequestRecord& request) {
            // A toggle is also the request that it came to.
            const auto asked = profile_.requests.find(on.request);
            const bool cameTo = asked && request.request == RequestRole::Toggle && request.enabled &&
                                *asked == (*request.enabled ? RequestRole::Enable : RequestRole::Disable);
            if (cameTo || isNamed(request.request, on.request)) {
                offerEither(after(entry), request.object, request.caller, entry.seq);
            }
        });
        if (const auto move = profile_.requests.firstWith(RequestRole::Move); move && isNamed(*move, on.request)) {
            std::ranges::for_each(log_.entries, [this](const LogEntry& entry) { searchMovesOf(entry); });
        }
    }

    void searchMovesOf(const LogEntry& entry) {
        if (const auto* run = log_.runOf(entry); run != nullptr && run->moveCount > 0) {
            const CallList callList = history_.callListOf(*run);
            for (const KeptMove& move : log_.movesOf(*run)) {
                offerEither({frame_, entry.span, entry.callsBefore + move.call + 1}, move.object,
                            (*callList)[run->first + move.call].object, log_.seqOfMove(entry, move));
            }
        }
    }

    void search(const breakOn::Line& /*on*/) {} // A history holds no lines.

    void search(const breakOn::Transition& on) {
        for (const LogEntry& entry : log_.entries) {
            const auto* it = log_.transitionOf(entry);
            if (it != nullptr && isNamed(it->transition, on.transition) && inScope(it->object)) {
                offer(after(entry), it->object, entry.seq);
            }
        }
    }

    void search(const breakOn::Warning& on) {
        const auto matches = [&](const MessageRecord& message) {
            return message.severity != Severity::Log && (on.code.empty() || on.code == message.code);
        };
        forEachRecord<MessageRecord>([&](const LogEntry& entry, const MessageRecord& message) {
            if (matches(message)) {
                offerEither(after(entry), message.object, message.subject, entry.seq);
            }
        });
        for (const KeptNote& kept : log_.notes) {
            const auto* repeat = std::get_if<note::HazardRepeated>(&kept.what);
            const Problem* problem = repeat != nullptr ? history_.problemAt(repeat->first) : nullptr;
            if (problem != nullptr && matches(problem->message) && inScope(kept.object)) {
                offer(history_.positionOf(frame_, kept.at), kept.object, repeat->first);
            }
        }
    }

    void search(const breakOn::Change& on) {
        const std::optional<ValuePath> name = parsePath(on.property);
        if (!name && !on.property.empty()) {
            return;
        }
        const auto offerChange = [this](Instant at, Serial object) {
            offer(history_.positionOf(frame_, at), object, noSeq);
        };
        const unsigned parts = name ? Move::partsNamed(*name) : allParts;
        log_.moves.all().forEach([&](const Move& move) {
            if (!move.initial && (move.parts & parts) != 0 && inScope(move.object)) {
                offerChange(move.at, move.object);
            }
        });
        for (const Change& change : log_.changes) {
            const auto* step = std::get_if<change::Component>(&change.what);
            if (step == nullptr || step->initial || !inScope(change.object)) {
                continue;
            }
            const ComponentData& authored = authoredComponent(history_.info(change.object), step->index);
            const auto in = [&](const auto& state) {
                return propertiesOf(profile_, authored, state ? state->changed : Fields());
            };
            if (differ({in(step->from), in(step->to)}, name, change.object, step->index)) {
                offerChange(change.at, change.object);
            }
        }
        log_.fields.all().forEach([&](const FieldChange& change) {
            const bool mayMatch = !name || change.name.empty() || std::ranges::count(*name, change.name) > 0;
            if (change.kind != FieldChange::Kind::Initial && mayMatch && inScope(change.object) &&
                differ(change.sides(), name, change.object, change.component)) {
                offerChange(change.at, change.object);
            }
        });
    }

    /// Whether two states of a component differ in the value with that name, or without a name in any.
    [[nodiscard]] bool differ(const std::pair<Value, Value>& sides, const std::optional<ValuePath>& name, Serial object,
                              std::size_t component) const {
        const auto paths = name ? pathsWithin(*name, authoredComponent(history_.info(object), component), component)
                                : std::vector<ValuePath>(1);
        return std::ranges::any_of(paths, [&](const ValuePath& path) {
            return !sameValue(valueAt(sides.first, path).value_or(Value()),
                              valueAt(sides.second, path).value_or(Value()));
        });
    }

    const History& history_;
    const Profile& profile_;
    const FrameLog& log_;
    FrameNumber frame_;
    Position from_;
    bool forward_;
    const Breakpoint* breakpoint_ = nullptr;
    std::size_t index_ = 0;
    std::vector<Serial> targets_; ///< A change of scene may give its id to another object.
    std::optional<BreakpointHit> nearest_;
};

std::string nameOrAny(const std::string& name, const char* any) {
    return name.empty() ? any : name;
}

} // namespace

std::string Breakpoint::text() const {
    const std::string what = std::visit(
        Overloaded{
            [](const breakOn::Call& it) { return nameOrAny(it.callback, "any call"); },
            [](const breakOn::Request& it) { return nameOrAny(it.request, "any") + " request"; },
            [](const breakOn::Transition& it) { return nameOrAny(it.transition, "any") + " transition"; },
            [](const breakOn::Event& it) { return it.name.empty() ? "any event" : "event " + inQuotes(it.name); },
            [](const breakOn::Warning& it) { return it.code.empty() ? "any warning" : "warning " + it.code; },
            [](const breakOn::Change& it) { return it.property.empty() ? "any change" : "change in " + it.property; },
            [](const breakOn::Line& it) {
                return it.file + ':' + std::to_string(it.line) + (it.condition.empty() ? "" : " if " + it.condition);
            }},
        on);
    return what + (scope == Scope::All ? "" : scope == Scope::Object ? " of " + target : " of any " + target);
}

std::optional<BreakpointHit> findHit(const History& history, std::span<const Breakpoint> breakpoints, FrameNumber frame,
                                     Position from, Direction direction) {
    HitSearch search(history, frame, from, direction);
    for (std::size_t index = 0; index < breakpoints.size(); ++index) {
        if (breakpoints[index].enabled) {
            search.search(breakpoints[index], index);
        }
    }
    return search.nearest();
}

} // namespace fw
