#include "editor/panels/timeline/marks.h"

#include "editor/widgets/record_look.h"

#include <algorithm>
#include <cmath>

namespace fw {
namespace {

// A busy run shows its detail only when fewer frames are in view, so that no picture takes long.
constexpr std::size_t mostEntries = 120'000;
constexpr Seq mostCalls = 700'000;
constexpr std::size_t mostArrows = 300;
constexpr double alwaysDetailedPixelsPerFrame = 400;

struct MarkerLook {
    Glyph glyph;
    ThemeColor color;
};

MarkerLook lookOfMarker(Marker::Kind kind) {
    switch (kind) {
    case Marker::Kind::Event:
        return {Glyph::Event, &ThemeColors::special};
    case Marker::Kind::Alarm:
        return {Glyph::Alarm, &ThemeColors::text};
    case Marker::Kind::Collision:
        return {Glyph::Collision, &ThemeColors::dimText};
    case Marker::Kind::Log:
        return {Glyph::Log, &ThemeColors::dimText};
    case Marker::Kind::Warning:
        return {Glyph::Warning, &ThemeColors::warning};
    default:
        return {Glyph::Error, &ThemeColors::error};
    }
}

bool passes(const MarkFilter::Names& names, std::string_view name) {
    return names.empty() || names.contains(name);
}

class MarkFinder {
public:
    explicit MarkFinder(const Chart& chart)
        : chart_(chart), history_(chart.history()), lanes_(chart.lanes), layout_(chart.layout), axis_(chart.axis) {}

    Marks find() {
        std::size_t entries = 0;
        Seq records = 0;
        axis_.forEachFrame([&](FrameNumber number, const FrameLog& frame) {
            addMarkers(number, frame);
            entries += frame.entries.size();
            records += frame.end - frame.first;
        });
        const bool close = axis_.pixelsPerFrame() >= alwaysDetailedPixelsPerFrame;
        withCalls_ = close || (axis_.showsPhases() && records <= mostCalls);
        if (close || (axis_.showsRecords() && entries <= mostEntries)) {
            axis_.forEachFrame([&](FrameNumber number, const FrameLog& frame) { addEntries(number, frame); });
        }
        addOpenWaits();
        measureRoom();
        return std::move(found_);
    }

private:
    using ShownCalls = std::map<std::uint32_t, Serial>; ///< By place in their call list.

    template <class Id>
    [[nodiscard]] const std::string& nameOf(Id id) const {
        return history_.profile().nameOf(id);
    }

    void addMarkers(FrameNumber number, const FrameLog& frame) {
        for (const Marker& marker : frame.markers) {
            const int row = lanes_.rowFor(marker.object);
            if (marker.object != noObject && !layout_.shows(row)) {
                continue;
            }
            const MarkerLook look = lookOfMarker(marker.kind);
            const MarkFilter& filter = chart_.filter;
            if ((marker.kind >= Marker::Kind::Log || passes(filter.callbacks, nameOf(marker.callback))) &&
                (filter.phases.empty() ||
                 passes(filter.phases, nameOf(frame.spans[spanHolding(frame, marker.record)].phase)))) {
                if (Mark* mark = add(look.glyph, row, number, marker.record)) {
                    mark->color = look.color;
                }
                if (axis_.showsPhases()) {
                    marked_.insert(marker.record);
                }
            }
        }
    }

    void addEntries(FrameNumber number, const FrameLog& frame) {
        for (const LogEntry& entry : frame.entries) {
            if (!chart_.filter.phases.empty() &&
                !chart_.filter.phases.contains(nameOf(frame.spans[entry.span].phase))) {
                continue;
            }
            if (const auto* run = frame.runOf(entry)) {
                addRun(number, entry, *run);
                addMoves(number, entry, *run);
            } else if (const auto plain = frame.plainCallOf(entry)) {
                addCall(number, entry, entry.seq, plain->site.object, plain->callback);
            } else if (const auto* transition = frame.transitionOf(entry)) {
                addTransition(number, entry.seq, *transition);
            } else if (const auto record = history_.record(entry.seq)) {
                addRecord(entry, *record);
            }
        }
    }

    void addRun(FrameNumber number, const LogEntry& entry, const LogEntry::Run& run) {
        if (!withCalls_ || axis_.xOfSpan(number, entry.span + 1) < axis_.left() ||
            axis_.xOfSpan(number, entry.span) > axis_.right()) {
            return;
        }
        const ShownCalls& shown = shownCallsOf(run);
        for (auto it = shown.lower_bound(run.first); it != shown.end() && it->first < run.first + run.count; ++it) {
            addCall(number, entry, history_.frame(number).seqOfCall(entry, it->first - run.first), it->second,
                    run.callback);
        }
    }

    void addMoves(FrameNumber number, const LogEntry& entry, const LogEntry::Run& run) {
        if (!withCalls_ || run.moveCount == 0) {
            return;
        }
        const ShownCalls& shown = shownCallsOf(run);
        for (const KeptMove& move : history_.frame(number).movesOf(run)) {
            if (shown.contains(run.first + move.call)) {
                addRecord(entry, history_.recordOfMove(number, entry, move));
            }
        }
    }

    /// Frames mostly share their call lists, so each is searched once.
    const ShownCalls& shownCallsOf(const LogEntry::Run& run) {
        const auto [found, isNew] = shownCalls_.try_emplace(run.callList.get());
        if (isNew) {
            const CallList callList = history_.callListOf(run);
            const ChartLayout layout = layout_; // A copy lets the compiler take its arithmetic out of the loop.
            for (std::uint32_t place = 0; const CallSite& site : *callList) {
                if (layout.shows(lanes_.rowOf(site.object))) {
                    found->second.emplace(place, site.object);
                }
                ++place;
            }
        }
        return found->second;
    }

    void addCall(FrameNumber number, const LogEntry& entry, Seq seq, Serial object, CallbackId callback) {
        const int row = lanes_.rowOf(object);
        if (!withCalls_ || !layout_.shows(row) || marked_.contains(seq)) {
            return;
        }
        if (passes(chart_.filter.callbacks, nameOf(callback))) {
            if (Mark* mark = add(Glyph::Call, row, number, seq)) {
                mark->width = std::clamp(axis_.recordWidth(number, entry.span) - 2, 3.0, 240.0);
            }
        }
    }

    void addTransition(FrameNumber number, Seq seq, const TransitionRecord& transition) {
        const int row = lanes_.rowFor(transition.object);
        if (!layout_.shows(row)) {
            return;
        }
        // Creation during the load gets no mark, since the start of the bar shows it.
        const bool loaded =
            transition.transition == TransitionRole::Created &&
            (transition.cause == noSeq || transition.cause == history_.info(transition.object).sceneRequest);
        if ((!loaded || axis_.showsPhases()) &&
            add(Glyph::Transition, row, number, seq, transition.transition.role) != nullptr) {
            join(transition.cause, number, seq, transition.object, transition.transition.role);
        }
    }

    void addRecord(const LogEntry& entry, const Record& record) {
        if (const auto* call = std::get_if<CallRecord>(&record.what)) {
            addCall(record.frame, entry, record.seq, call->site.object, call->callback);
            const bool delivers = !call->event.empty() || call->slot >= 0 || call->cause != noSeq;
            if (delivers && layout_.shows(lanes_.rowFor(call->site.object)) &&
                passes(chart_.filter.callbacks, nameOf(call->callback))) {
                join(call->cause, record.frame, record.seq, call->site.object, {});
            }
        } else if (const auto* request = std::get_if<RequestRecord>(&record.what)) {
            addRequest(record, *request);
        } else if (const auto* message = std::get_if<MessageRecord>(&record.what);
                   message != nullptr && layout_.shows(lanes_.rowFor(message->object))) {
            join(message->cause, record.frame, record.seq, message->object, {});
        }
    }

    [[nodiscard]] int rowOfRequest(const RequestRecord& request) const {
        return lanes_.rowFor(request.caller == noObject ? request.object : request.caller);
    }

    /// False if its clock would overlap the last one in that row.
    bool takeRoomForWait(const Record& record, int row) {
        constexpr double clockWidth = 16;
        const double x = axis_.xOfRecord(record.frame, record.seq);
        const auto [last, isFirst] = lastWaits_.try_emplace(row, x);
        if (!isFirst && std::abs(x - last->second) < clockWidth) {
            return false;
        }
        last->second = x;
        return true;
    }

    void addRequest(const Record& record, const RequestRecord& request) {
        // Scripts move things in every frame, and those marks would hide all other requests.
        const bool isLoop = request.request == RequestRole::Wait && request.frames == 1;
        const int row = rowOfRequest(request);
        const bool routine =
            !axis_.showsPhases() && (request.request == RequestRole::Move || isLoop ||
                                     (request.request == RequestRole::Wait && !takeRoomForWait(record, row)));
        const bool isOfNoObject = request.caller == noObject && request.object == noObject;
        Mark* mark = (layout_.shows(row) || isOfNoObject) && !routine
                         ? add(Glyph::Request, row, record.frame, record.seq)
                         : nullptr;
        if (mark == nullptr) {
            return;
        }
        mark->color = lookOf(request.request.role).color;
        // An outcome that is in view draws its own arrow; this is for one that is not.
        if (const auto outcome = outcomeOf(history_, record)) {
            const auto* transition = std::get_if<TransitionRecord>(&outcome->what);
            join(record.seq, outcome->frame, outcome->seq, objectOf(*outcome),
                 transition != nullptr ? std::optional(transition->transition.role) : std::nullopt);
        }
    }

    void join(Seq causeSeq, FrameNumber number, Seq effect, Serial object, std::optional<TransitionRole> transition) {
        const int toRow = lanes_.rowFor(object);
        const auto cause = found_.arrows.size() < mostArrows && toRow >= 0 ? history_.record(causeSeq) : std::nullopt;
        const auto* request = cause ? std::get_if<RequestRecord>(&cause->what) : nullptr;
        if (request == nullptr || !joined_.emplace(causeSeq, toRow, transition).second) {
            return;
        }
        const int fromRow = rowOfRequest(*request);
        const QPointF from(axis_.xOfRecord(cause->frame, causeSeq), layout_.middleOf(fromRow));
        const QPointF to(axis_.xOfRecord(number, effect), layout_.middleOf(toRow));
        const bool switches = transition == TransitionRole::Enabled || transition == TransitionRole::Disabled;
        if (switches && lanes_.rowOf(object) == toRow) {
            found_.waits.emplace_back(QPointF(from.x(), to.y()), to);
        }

        // No arrow is drawn where another, or the marks alone, would say the same.
        const bool followsAncestor = object != request->object && transition && !chart_.isSelected(object);
        const bool isLifecycleCall = !transition && request->request != RequestRole::Send &&
                                     request->request != RequestRole::SetAlarm &&
                                     request->request != RequestRole::Wait && request->request != RequestRole::Other &&
                                     std::holds_alternative<CallRecord>(history_.record(effect).value_or(*cause).what);
        const bool atOnce = fromRow == toRow && (to.x() - from.x() < 14 || transition == TransitionRole::Marked);
        if (chart_.filter.arrows && fromRow >= 0 && !followsAncestor && !isLifecycleCall && !atOnce) {
            found_.arrows.push_back(
                {from, to, request->request.role, chart_.isSelected(object) || chart_.isSelected(request->caller)});
        }
    }

    /// In the last frame there is no transition yet to draw a wait back from.
    void addOpenWaits() {
        const Moment& moment = chart_.moment;
        if (moment.position().frame != history_.lastFrame() || !axis_.showsRecords()) {
            return;
        }
        for (int row = layout_.firstRow; layout_.shows(row) && chart_.laneAt(row) != nullptr; ++row) {
            Serial asked = chart_.laneAt(row)->object;
            if (!moment.isAboutToChange(asked)) {
                continue;
            }
            while (asked != noObject && !moment.object(asked).status.requested) {
                asked = moment.object(asked).parent;
            }
            const auto request = history_.record(moment.object(asked).status.request);
            if (request && history_.effectsOf(request->seq).empty()) {
                found_.waits.emplace_back(QPointF(axis_.xOfRecord(request->frame, request->seq), layout_.middleOf(row)),
                                          QPointF(axis_.xOfFrame(history_.lastFrame() + 1), layout_.middleOf(row)));
            }
        }
    }

    /// Null if the mark is out of view, or would only cover one of the same kind.
    Mark* add(Glyph glyph, int row, FrameNumber number, Seq seq, TransitionRole transition = {}) {
        const double x = axis_.xOfRecord(number, seq);
        const long cell = std::lround(x / (glyph == Glyph::Call || axis_.showsPhases() ? 2 : 6));
        if (x < axis_.left() - 130 || x > axis_.right() + 130 || !taken_.emplace(row, cell, glyph, transition).second) {
            return nullptr;
        }
        const double y = row < 0 ? layout_.rulerRowHeight / 2.0 : layout_.middleOf(row);
        return &found_.marks.emplace_back(
            Mark{.glyph = glyph, .row = row, .at = {x, y}, .seq = seq, .transition = transition});
    }

    void measureRoom() {
        std::vector<Mark>& marks = found_.marks;
        std::ranges::sort(marks, {}, [](const Mark& mark) { return std::pair(mark.row, mark.seq); });
        for (std::size_t index = 0; index < marks.size(); ++index) {
            const bool last = index + 1 == marks.size() || marks[index + 1].row != marks[index].row;
            const double end = last ? axis_.right() + 6 : marks[index + 1].at.x() - marks[index + 1].width / 2;
            marks[index].room = end - marks[index].at.x();
        }
        // Of marks that overlap, the one on top gets the label.
        for (std::size_t index = marks.size(); index-- > 1;) {
            Mark& mark = marks[index];
            for (std::size_t other = index;
                 other-- > 0 && marks[other].row == mark.row && mark.at.x() - marks[other].at.x() < 4;) {
                if (marks[other].glyph > mark.glyph && mark.room > marks[other].room) {
                    std::swap(marks[other].room, mark.room);
                }
            }
        }
    }

    const Chart& chart_;
    const History& history_;
    const Lanes& lanes_;
    const ChartLayout& layout_;
    const TimeAxis& axis_;
    bool withCalls_ = false;
    Marks found_;
    std::map<const StoredCallList*, ShownCalls> shownCalls_;
    std::set<std::tuple<int, long, Glyph, TransitionRole>> taken_;
    std::unordered_set<Seq> marked_; ///< Calls that a marker stands for.
    std::set<std::tuple<Seq, int, std::optional<TransitionRole>>> joined_;
    std::map<int, double> lastWaits_; ///< By row, the x of the last that was marked.
};

} // namespace

const Mark* Marks::markAt(QPointF point, int laneHeight) const {
    constexpr double reach = 7;
    const Mark* nearest = nullptr;
    double least = reach;
    for (const Mark& mark : marks) {
        const double distance = std::abs(mark.at.x() - point.x()) - mark.width / 2;
        if (std::abs(mark.at.y() - point.y()) > laneHeight / 2.0 || distance >= reach) {
            continue;
        }
        // Of marks that overlap, the one on top is meant.
        const bool overlaps =
            nearest != nullptr && mark.glyph != nearest->glyph && std::abs(mark.at.x() - nearest->at.x()) < 4;
        if (overlaps ? mark.glyph > nearest->glyph : distance < least) {
            nearest = &mark;
            least = distance;
        }
    }
    return nearest;
}

Marks findMarks(const Chart& chart) {
    return MarkFinder(chart).find();
}

} // namespace fw
