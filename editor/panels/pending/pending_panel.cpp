#include "editor/panels/pending/pending_panel.h"

#include "core/world/engine_profile.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/record_look.h"
#include "editor/widgets/widgets.h"

#include <QMenu>

namespace fw {
namespace {

/// What the user has queued for the coming frame, then the world's own waiting requests, soonest first.
class PendingPanel final : public SessionPanel {
public:
    explicit PendingPanel(const PendingContext& context)
        : SessionPanel(context.session, context.theme), context_(context),
          list_(
              new RowList("pendingList", context.theme, RowList::Lines::Two, [this](int row) { return rowAt(row); })) {
        list_->setAccessibleName(tr("Pending requests"));
        column().addWidget(list_);
        connect(list_, &RowList::rowClicked, this, [this](int row) {
            if (const PendingRequest* pending = requestAt(row)) {
                const RequestRecord& request = pending->request;
                context_.navigator.selectObject(request.object != noObject ? request.object : request.caller);
            }
        });
        connect(list_, &RowList::rowOpened, this, [this](int row) {
            if (const PendingRequest* pending = requestAt(row)) {
                context_.navigator.goToRecord(pending->seq);
            }
        });
        connect(list_, &RowList::menuRequested, this, &PendingPanel::showMenu);
    }

private:
    void forgetRun() override {
        queued_.clear();
        pending_.clear();
    }

    void refresh() override {
        const Moment* moment = session().moment();
        queued_.assign(session().queued().begin(), session().queued().end());
        pending_ = moment != nullptr ? moment->pending() : std::vector<PendingRequest>();
        order_.clear();
        for (const PendingRequest& pending : pending_) {
            order_.push_back(&pending);
        }
        std::ranges::stable_sort(order_, std::less(), &PendingRequest::due);
        list_->setRows(queued_.size() + pending_.size(),
                       moment == nullptr            ? tr("During a run, requests wait here until their phase comes.")
                       : moment->profile().complete ? tr("Nothing is waiting.")
                                                    : tr("This trace names no request that is waiting."));
    }

    [[nodiscard]] const PendingRequest* requestAt(int row) const {
        const std::size_t index = static_cast<std::size_t>(row) - queued_.size();
        return index < pending_.size() ? order_[index] : nullptr;
    }

    /// The frame that gets the queued input. While a branch is replayed, the frames after the moment are about to be
    /// dropped.
    [[nodiscard]] FrameNumber comingFrame() const {
        const Player& player = *session().player();
        return 1 + (player.busy() ? player.position().frame : player.lastFrame());
    }

    [[nodiscard]] QString dueText(Due due) const {
        return tr("frame %1 · %2").arg(due.frame).arg(toQString(session().profile().nameOf(due.phase)));
    }

    [[nodiscard]] ListRow rowAt(int row) const {
        const Theme& theme = context_.theme;
        const History* history = session().history();
        if (const PendingRequest* pending = requestAt(row)) {
            const bool isEstimate = pending->request.request == RequestRole::Wait && !pending->request.value.empty();
            return {.icon = requestIcon(theme, pending->request.request.role),
                    .text = requestText(*history, pending->request) +
                            (pending->request.until.empty() ? QString()
                                                            : tr(", until %1").arg(toQString(pending->request.until))),
                    .detail = askedText(*history, pending->request, history->profile().nameOf(pending->phase),
                                        pending->frame),
                    .trailing = pending->paused ? tr("stands still")
                                : pending->request.until.empty()
                                    ? (isEstimate ? tr("about %1") : QString("%1")).arg(dueText(pending->due))
                                    : tr("waits")};
        }
        if (static_cast<std::size_t>(row) >= queued_.size()) {
            return {};
        }
        const Input& input = queued_[static_cast<std::size_t>(row)];
        const auto* action = std::get_if<Action>(&input);
        const bool isLength = std::holds_alternative<std::chrono::nanoseconds>(input);
        return {.icon = action != nullptr ? requestIcon(theme, idOf(action->kind).role)
                                          : theme.icon(isLength ? "clock" : "keyboard"),
                .text = inputText(*history, input),
                .detail = tr("by you"),
                .trailing = dueText({comingFrame(), idOf(Phase::Between)})};
    }

    void showMenu(int row, QPoint globalPosition) {
        if (const PendingRequest* pending = requestAt(row)) {
            context_.recordMenu.show(pending->seq, globalPosition);
            return;
        }
        popUpMenu(*this, globalPosition, [&](QMenu& menu) {
            connect(&session(), &PlaySession::queueChanged, &menu, &QMenu::close);
            menu.addAction(tr("Withdraw"), [this, row] { session().withdraw(static_cast<std::size_t>(row)); });
        });
    }

    const PendingContext context_;
    RowList* list_;
    std::vector<Input> queued_;
    std::vector<PendingRequest> pending_;
    std::vector<const PendingRequest*> order_; ///< Into `pending_`.
};

} // namespace

void installPendingPanel(const PendingContext& context) {
    (new PendingPanel(context))->dock(context.docks, "pending", QObject::tr("Pending"), DockPlace::RightBelow);
}

} // namespace fw
