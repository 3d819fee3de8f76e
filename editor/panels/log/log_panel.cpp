#include "editor/panels/log/log_panel.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/panels/log/kept_log.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/record_look.h"
#include "editor/widgets/widgets.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QToolButton>

namespace fw {
namespace {

/// What scripts printed, with warnings and errors in their places. After Stop it keeps the lines, until the next run.
class LogPanel final : public SessionPanel {
public:
    explicit LogPanel(const LogContext& context)
        : SessionPanel(context.session, context.theme), context_(context),
          list_(new RowList("logList", context.theme, RowList::Lines::One, [this](int row) { return rowAt(row); })) {
        list_->setAccessibleName(tr("Messages"));
        QHBoxLayout& bar = addBar();
        bar.addWidget(search_, 1);
        note_->setObjectName("logNote");
        bar.addWidget(note_);
        clear_ = addButton(bar, "logClear", "delete", tr("Clear the last run's lines"));
        showKept({});
        column().addWidget(list_);

        // A list that shows its last line keeps doing so when another layout makes it shorter.
        connect(list_->verticalScrollBar(), &QScrollBar::rangeChanged, this,
                [scroll = list_->verticalScrollBar(), end = 0](int /*first*/, int last) mutable {
                    if (std::exchange(end, last) <= scroll->value()) {
                        scroll->setValue(last);
                    }
                });
        connect(search_, &QLineEdit::textChanged, this, [this] {
            forgetRun();
            invalidate();
        });
        connect(clear_, &QToolButton::clicked, this, [this] {
            showKept({});
            invalidate();
        });
        connect(&session(), &PlaySession::aboutToStop, this,
                [this] { showKept(session().canAct() ? keepLog(context_.theme, *session().player()) : KeptLog()); });
        const auto go = [this](int row) {
            if (const KeptLine* line = keptAt(row)) {
                context_.navigator.revealRunPlace(line->place);
                context_.docks.show("log"); // The layout for scripts may have another tab in front.
            } else {
                context_.navigator.goToRecord(seqAt(row));
            }
        };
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
        if (session().isActive()) {
            showKept({});
        }
    }

    void showKept(KeptLog log) {
        kept_ = std::move(log);
        keptShown_.clear();
        note_->setText(kept_.leftOut == 0 ? tr("From the last run")
                                          : tr("From the last run, less its first %L1 lines").arg(kept_.leftOut));
        note_->setVisible(!kept_.lines.empty());
        clear_->setVisible(!kept_.lines.empty());
    }

    void refresh() override {
        const History* history = session().history();
        const QScrollBar& scroll = *list_->verticalScrollBar();
        const bool atEnd = scroll.value() == scroll.maximum();
        if (history != nullptr) {
            catchUp(*history);
        }
        keptShown_.clear();
        for (const KeptLine& line : kept_.lines) {
            if (matches(line.row.text, line.object)) {
                keptShown_.push_back(&line);
            }
        }
        const std::size_t count = shown_.size() + keptShown_.size();
        list_->setRows(count, search_->text().isEmpty() ? tr("What scripts print during a run appears here.")
                                                        : tr("No message matches."));
        if (atEnd) {
            list_->showRow(static_cast<int>(count) - 1);
        }
    }

    void catchUp(const History& history) {
        const std::deque<Seq>& all = history.messages();
        while (!shown_.empty() && (all.empty() || shown_.front() < all.front())) {
            shown_.pop_front();
        }
        const bool filters = !search_->text().isEmpty();
        for (auto seq = std::ranges::upper_bound(all, seen_); seq != all.end(); ++seq) {
            const auto record = filters ? history.record(*seq) : std::nullopt;
            if (!filters || (record && matches(recordText(history, *record), objectText(history, objectOf(*record))))) {
                shown_.push_back(*seq);
            }
            seen_ = *seq;
        }
    }

    [[nodiscard]] bool matches(const QString& text, const QString& object) const {
        return text.contains(search_->text(), Qt::CaseInsensitive) ||
               object.contains(search_->text(), Qt::CaseInsensitive);
    }

    [[nodiscard]] const KeptLine* keptAt(int row) const {
        return static_cast<std::size_t>(row) < keptShown_.size() ? keptShown_[static_cast<std::size_t>(row)] : nullptr;
    }

    [[nodiscard]] Seq seqAt(int row) const {
        return static_cast<std::size_t>(row) < shown_.size() ? shown_[static_cast<std::size_t>(row)] : noSeq;
    }

    [[nodiscard]] ListRow rowAt(int row) const {
        if (const KeptLine* line = keptAt(row)) {
            ListRow shown = line->row;
            shown.icon = severityIcon(context_.theme, line->severity);
            return shown;
        }
        const History* history = session().history();
        const auto record = history != nullptr ? history->record(seqAt(row)) : std::nullopt;
        if (!record) {
            return {};
        }
        ListRow shown = logRowOf(context_.theme, *history, *record);
        if (record->seq >= history->seqAt(session().moment()->position())) {
            shown.style = ListRow::Style::Future;
        }
        return shown;
    }

    const LogContext context_;
    RowList* list_;
    QLineEdit* search_ = filterField("logSearch", tr("Filter by text or object"), tr("Filter the log"));
    QLabel* note_ = plainLabel({}, "dim");
    QToolButton* clear_ = nullptr;
    KeptLog kept_; ///< Empty during a run.
    std::vector<const KeptLine*> keptShown_;
    std::deque<Seq> shown_;
    Seq seen_ = noSeq;
};

} // namespace

void installLogPanel(const LogContext& context) {
    (new LogPanel(context))->dock(context.docks, "log", QObject::tr("Log"), DockPlace::Bottom);
}

} // namespace fw
