#include "editor/panels/calls/calls_panel.h"

#include "editor/model/session/run_text.h"
#include "editor/panels/calls/call_rows.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/record_look.h"

#include <QBoxLayout>
#include <QToolButton>

namespace fw {
namespace {

/// `Door, Handle disabled; Bullet#1 destroyed`
QString changesText(const Moment& moment) {
    constexpr qsizetype mostNames = 3;
    struct Tally {
        QStringList names;
        qsizetype count = 0;
    };
    std::map<std::uint16_t, Tally> tallies; // By place in the profile.
    for (const TransitionRecord& record : moment.lastStep().transitions) {
        const bool goneSince = record.transition == TransitionRole::Marked && !moment.object(record.object).alive();
        if (!goneSince && tallies[record.transition.index].count++ < mostNames) {
            tallies[record.transition.index].names << objectText(moment.history(), record.object);
        }
    }
    QStringList parts;
    for (const auto& [transition, tally] : tallies) {
        parts << (tally.count > mostNames ? QObject::tr("%L1 objects").arg(tally.count) : tally.names.join(", ")) +
                     ' ' + transitionText(moment.profile(), moment.profile().transitions.idAt(transition));
    }
    return parts.join("; ");
}

int nestingOf(const History& history, const Record& record) {
    constexpr int deepest = 6;
    const auto outerOf = [&](const Record& inner) {
        if (const auto* call = std::get_if<CallRecord>(&inner.what)) {
            return call->inside;
        }
        if (!std::holds_alternative<TransitionRecord>(inner.what)) {
            return causeOf(inner);
        }
        // What a request does at once happens inside the call that made it.
        const auto cause = history.record(causeOf(inner));
        const auto* request = cause ? std::get_if<RequestRecord>(&cause->what) : nullptr;
        const bool atOnce =
            request != nullptr && cause->frame == inner.frame && cause->phase == inner.phase &&
            (!request->due || std::get<TransitionRecord>(inner.what).transition == TransitionRole::Marked);
        return atOnce ? request->by : noSeq;
    };
    int depth = 0;
    for (auto outer = history.record(outerOf(record));
         outer && depth < deepest && std::holds_alternative<CallRecord>(outer->what);
         outer = history.record(outerOf(*outer))) {
        ++depth;
    }
    return depth;
}

class CallsPanel final : public SessionPanel {
public:
    explicit CallsPanel(const CallsContext& context)
        : SessionPanel(context.session, context.theme), context_(context),
          list_(new RowList("callsList", context.theme, RowList::Lines::One, [this](int row) { return rowAt(row); })) {
        QHBoxLayout& bar = addBar();
        summary_->setObjectName("stepSummary");
        bar.addWidget(summary_, 1);
        onlyChanges_ = addButton(bar, "callsOnlyChanges", "filter", tr("Only requests, transitions and messages"));
        onlySelected_ = addButton(bar, "callsOnlySelected", "select", tr("Only the selected objects"));
        idlePhases_ = addButton(bar, "callsIdlePhases", "eye", tr("Show the phases in which nothing happened"));
        for (QToolButton* button : {onlyChanges_, onlySelected_, idlePhases_}) {
            button->setCheckable(true);
            connect(button, &QToolButton::toggled, this, &CallsPanel::invalidate);
        }
        list_->setAccessibleName(tr("The frame's calls"));
        column().addWidget(list_);

        connect(&context.selection, &Selection::changed, this, [this] {
            if (onlySelected_->isChecked()) {
                invalidate();
            }
        });
        connect(list_, &RowList::rowClicked, this, &CallsPanel::open);
        connect(list_, &RowList::rowOpened, this, [this](int row) {
            const auto item = itemAt(row);
            open(row);
            context_.navigator.revealTracedSourceOf(item ? item->seq : noSeq);
        });
        connect(list_, &RowList::menuRequested, this, [this](int row, QPoint place) {
            if (const auto item = itemAt(row)) {
                context_.recordMenu.show(item->seq, place);
            }
        });
    }

private:
    void forgetRun() override {
        rows_ = {};
        position_ = {-1};
    }

    void refresh() override {
        const Moment* moment = session().moment();
        if (moment == nullptr) {
            summary_->clear();
            list_->setRows(0, tr("Press F10 to step a frame, or F11 for one call."));
            return;
        }
        const History& history = moment->history();
        const bool moved = std::exchange(position_, moment->position()) != position_;
        readFilter(history);
        rows_ = CallRows(history, position_, filter_);
        since_ = history.seqAt(history.clamp(moment->lastStep().since));
        now_ = history.seqAt(position_);
        list_->setRows(rows_.size(), tr("Nothing to show in frame %1.").arg(position_.frame));

        const QString changes = changesText(*moment);
        const bool hasLength = session().canAct() && position_.frame > 0;
        setRole(*summary_, changes.isEmpty() ? "dim" : "warning");
        summary_->setText(!changes.isEmpty() ? changes
                          : hasLength        ? frameLengthText(history.frame(position_.frame))
                                             : QString());
        if (moved && !opening_) {
            list_->clearSelection();
            follow(*moment);
        }
    }

    void readFilter(const History& history) {
        filter_.onlyChanges = onlyChanges_->isChecked();
        filter_.idlePhases = idlePhases_->isChecked();
        filter_.objects =
            onlySelected_->isChecked() ? std::optional(history.findAll(context_.selection.ids())) : std::nullopt;
    }

    /// Scrolls to the current call. After a whole frame the list ends in draw calls, so it scrolls to the first change.
    void follow(const Moment& moment) {
        const FrameLog& frame = moment.history().frame(position_.frame);
        if (!moment.atFrameEnd() || since_ > frame.first) {
            list_->showRow(static_cast<int>(std::min(rows_.rowFrom(now_), rows_.size() - 1)),
                           RowList::PositionAtCenter);
            return;
        }
        const auto change = std::ranges::find_if_not(frame.entries, &LogEntry::isCall);
        const int row = change == frame.entries.end() ? 0 : static_cast<int>(rows_.rowFrom(change->seq));
        list_->showRow(std::max(row - 2, 0), RowList::PositionAtTop);
    }

    [[nodiscard]] std::optional<CallRows::Item> itemAt(int row) const {
        const auto index = static_cast<std::size_t>(row);
        return index < rows_.size() && session().history()->keeps(position_.frame) ? std::optional(rows_.at(index))
                                                                                   : std::nullopt;
    }

    [[nodiscard]] const PhaseSpan& spanOf(const CallRows::Item& item) const {
        return session().history()->span({position_.frame, item.span, 0});
    }

    [[nodiscard]] ListRow rowAt(int row) const {
        const auto item = itemAt(row);
        if (!item) {
            return {};
        }
        const History& history = *session().history();
        const auto record = history.record(item->seq);
        if (!record) {
            const PhaseSpan& span = spanOf(*item);
            const bool empty = span.first == span.end;
            return {.icon = empty ? QIcon() : context_.theme.icon(item->folded ? "chevron-right" : "chevron-down"),
                    .text = spanText(history, span),
                    .trailing = span.calls == 0   ? QString()
                                : span.calls == 1 ? tr("1 call")
                                                  : tr("%L1 calls").arg(span.calls),
                    .style = span.idle ? ListRow::Style::Future : ListRow::Style::Heading};
        }
        ListRow shown = rowOf(context_.theme, history, *record);
        shown.indent = 1 + nestingOf(history, *record);
        if (record->seq >= now_) {
            const bool isNext = record->seq == now_ && position_.call < history.span(position_).calls;
            shown.style = isNext ? ListRow::Style::Next : ListRow::Style::Future;
        } else if (record->seq >= since_ && !std::holds_alternative<CallRecord>(record->what)) {
            shown.style = ListRow::Style::Changed;
        }
        return shown;
    }

    void open(int row) {
        const auto item = itemAt(row);
        if (!item) {
            return;
        }
        // Do not scroll: the clicked row must stay under the pointer.
        opening_ = true;
        if (item->seq != noSeq) {
            context_.navigator.goToRecord(item->seq);
        } else {
            const std::string name(session().profile().nameOf(spanOf(*item).phase));
            if (filter_.folded.erase(name) == 0) {
                filter_.folded.insert(name);
            }
            list_->clearSelection();
            invalidate();
        }
        opening_ = false;
    }

    const CallsContext context_;
    RowList* list_;
    QLabel* summary_ = new ElidedLabel;
    QToolButton* onlyChanges_ = nullptr;
    QToolButton* onlySelected_ = nullptr;
    QToolButton* idlePhases_ = nullptr;
    CallFilter filter_;
    CallRows rows_;
    Position position_{-1};
    Seq since_ = 0; ///< The last step made the records from here up to `now_`.
    Seq now_ = 0;
    bool opening_ = false;
};

} // namespace

void installCallsPanel(const CallsContext& context) {
    (new CallsPanel(context))->dock(context.docks, "calls", QObject::tr("Calls"), DockPlace::BottomRight);
}

} // namespace fw
