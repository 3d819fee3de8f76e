#include "editor/panels/log/log_panel.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/record_look.h"
#include "editor/widgets/widgets.h"

#include <QLineEdit>
#include <QScrollBar>

namespace fw {
namespace {

/// What scripts printed, with warnings and errors in their places.
class LogPanel final : public SessionPanel {
public:
    explicit LogPanel(const LogContext& context)
        : SessionPanel(context.session, context.theme), context_(context),
          list_(new RowList("logList", context.theme, RowList::Lines::One, [this](int row) { return rowAt(row); })) {
        list_->setAccessibleName(tr("Messages"));
        addBar().addWidget(search_);
        column().addWidget(list_);

        connect(search_, &QLineEdit::textChanged, this, [this] {
            forgetRun();
            invalidate();
        });
        const auto go = [this](int row) { context_.navigator.goToRecord(seqAt(row)); };
        connect(list_, &RowList::rowClicked, this, go);
        connect(list_, &RowList::rowOpened, this, [this, go](int row) {
            go(row);
            context_.navigator.revealTracedSourceOf(seqAt(row));
        });
        connect(list_, &RowList::menuRequested, this,
                [this](int row, QPoint place) { context_.recordMenu.show(seqAt(row), place); });
    }

private:
    void forgetRun() override {
        shown_.clear();
        seen_ = noSeq;
    }

    void refresh() override {
        const History* history = session().history();
        const QScrollBar& scroll = *list_->verticalScrollBar();
        const bool atEnd = scroll.value() == scroll.maximum();
        if (history != nullptr) {
            catchUp(*history);
        }
        list_->setRows(shown_.size(), search_->text().isEmpty() ? tr("What scripts print during a run appears here.")
                                                                : tr("No message matches."));
        if (atEnd) {
            list_->showRow(static_cast<int>(shown_.size()) - 1);
        }
    }

    void catchUp(const History& history) {
        const std::deque<Seq>& all = history.messages();
        while (!shown_.empty() && (all.empty() || shown_.front() < all.front())) {
            shown_.pop_front();
        }
        const QString wanted = search_->text();
        for (auto seq = std::ranges::upper_bound(all, seen_); seq != all.end(); ++seq) {
            if (wanted.isEmpty() || matches(history, *seq, wanted)) {
                shown_.push_back(*seq);
            }
            seen_ = *seq;
        }
    }

    [[nodiscard]] static bool matches(const History& history, Seq seq, const QString& wanted) {
        const auto record = history.record(seq);
        return record && (recordText(history, *record).contains(wanted, Qt::CaseInsensitive) ||
                          objectText(history, objectOf(*record)).contains(wanted, Qt::CaseInsensitive));
    }

    [[nodiscard]] Seq seqAt(int row) const {
        return static_cast<std::size_t>(row) < shown_.size() ? shown_[static_cast<std::size_t>(row)] : noSeq;
    }

    [[nodiscard]] ListRow rowAt(int row) const {
        const History* history = session().history();
        const auto record = history != nullptr ? history->record(seqAt(row)) : std::nullopt;
        if (!record) {
            return {};
        }
        ListRow shown = rowOf(context_.theme, *history, *record);
        shown.trailing = tr("frame %1 · %2").arg(record->frame).arg(toQString(history->phaseName(*record)));
        if (objectOf(*record) != noObject) {
            shown.trailing.prepend(objectText(*history, objectOf(*record)) + " · ");
        }
        if (record->seq >= history->seqAt(session().moment()->position())) {
            shown.style = ListRow::Style::Future;
        }
        return shown;
    }

    const LogContext context_;
    RowList* list_;
    QLineEdit* search_ = filterField("logSearch", tr("Filter by text or object"), tr("Filter the log"));
    std::deque<Seq> shown_;
    Seq seen_ = noSeq;
};

} // namespace

void installLogPanel(const LogContext& context) {
    (new LogPanel(context))->dock(context.docks, "log", QObject::tr("Log"), DockPlace::Bottom);
}

} // namespace fw
