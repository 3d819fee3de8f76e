#include "editor/panels/bugs/results_view.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/bugs/accept_dialog.h"
#include "editor/panels/bugs/run_comparison.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QPushButton>
#include <QScrollBar>
#include <QTextBrowser>
#include <QtMath>

namespace fw {
namespace {

QTextBrowser* pageView(const QString& name, const QString& accessibleName) {
    auto* view = new QTextBrowser;
    view->setObjectName(name);
    view->setAccessibleName(accessibleName);
    view->setOpenLinks(false);
    view->setFrameShape(QFrame::NoFrame);
    view->setMinimumHeight(40);
    view->document()->setDocumentMargin(6);
    return view;
}

} // namespace

ResultsView::ResultsView(const BugsContext& context, FindingOpener& opener)
    : context_(context), opener_(opener), page_(context.theme),
      list_(new RowList("bugList", context.theme, RowList::Lines::Two,
                        [this](int row) {
                            const auto listed = listedAt(row);
                            return listed ? findingRow(context_, *listed) : ListRow();
                        })),
      coverage_(pageView("bugCoverage", tr("What was searched"))), heading_(wrappedLabel({}, "heading")),
      text_(pageView("bugDetails", tr("The chosen finding"))),
      compare_(pushButton("compareRuns", tr("Compare"), [this] { open(list_->currentRow()); })),
      accept_(pushButton("acceptFinding", tr("Accept…"), [this] { acceptChosen(); })),
      removeEntry_(pushButton("removeAcceptance", tr("Remove Acceptance"), [this] { removeChosenEntry(); })) {
    layOut();
    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, &ResultsView::showChosen);
    connect(list_, &RowList::rowClicked, this, &ResultsView::open);
    connect(list_, &RowList::rowOpened, this, &ResultsView::open);
    connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
        if (const LinkedPage::Follow follow = page_.link(url)) {
            follow();
        }
    });
}

void ResultsView::layOut() {
    list_->setAccessibleName(tr("Findings"));
    heading_->setObjectName("bugHeading");
    heading_->setMinimumWidth(60);
    compare_->setToolTip(tr("Show the two runs side by side"));
    accept_->setToolTip(tr("Write into the scene that this is intended"));
    removeEntry_->setToolTip(tr("Take this entry out of the scene's accepted findings"));
    setRole(*coverage_, "card");

    auto* overview = new QWidget;
    layOutColumn(overview, {{list_, 2}, {coverage_, 1}}, {4, 2, 0, 2}, 4);
    layOutColumn(details_,
                 {layOutRow(nullptr, {{heading_, 1}, compare_, accept_, removeEntry_}, {6, 0, 4, 3}, 4), {text_, 1}});
    addWidget(overview);
    addWidget(details_);
    setChildrenCollapsible(false);
    setSizes({3'500, 6'500});
}

void ResultsView::setAnalysis(Analysis analysis) {
    list_->setCurrentIndex({});
    findings_ = FindingList(std::move(analysis));
    shownHtml_.clear();
    coverage_->clear();
    refresh();
}

void ResultsView::refresh() {
    const auto chosen = listedAt(list_->currentRow());
    findings_.rank(context_.document.accepted());
    const auto count = static_cast<int>(findings_.rows().size());
    list_->setRows(findings_.rows().size(), {});
    list_->setMaximumHeight(std::max(list_->minimumHeight(), list_->rowHeight(0) * std::min(count, 1'000)));
    list_->setVisible(count > 0);
    details_->setVisible(count > 0);
    list_->setCurrentIndex(list_->model()->index(std::max(chosen ? findings_.rowOf(*chosen->finding) : 0, 0), 0));
    showChosen();

    const int scrolled = coverage_->verticalScrollBar()->value();
    coverage_->setHtml(coveragePage(context_.theme, findings_.analysis()).html());
    coverage_->verticalScrollBar()->setValue(scrolled);
}

int ResultsView::missingHeight() const {
    const auto overflow = [](const QTextBrowser& view, const LinkedPage& page) {
        QTextDocument text;
        text.setDefaultFont(view.font());
        text.setDocumentMargin(view.document()->documentMargin());
        text.setHtml(page.html());
        text.setTextWidth(view.viewport()->width());
        return qCeil(text.size().height()) - view.viewport()->height();
    };
    constexpr std::size_t mostMeasured = 20;
    const std::vector<ListedFinding>& rows = findings_.rows();
    constexpr int coverageRows = 3;
    const int overviewRows = std::min(static_cast<int>(rows.size()), 5) + coverageRows;
    int missing = rows.empty() ? overflow(*coverage_, coveragePage(context_.theme, findings_.analysis()))
                               : overviewRows * list_->rowHeight(0) - height();
    for (std::size_t row = 0; row < std::min(rows.size(), mostMeasured); ++row) {
        missing = std::max(missing, overflow(*text_, findingPage(context_, opener_, rows[row])));
    }
    return missing;
}

std::optional<ListedFinding> ResultsView::listedAt(int row) const {
    const std::vector<ListedFinding>& rows = findings_.rows();
    return row >= 0 && row < std::ssize(rows) ? std::optional(rows[static_cast<std::size_t>(row)]) : std::nullopt;
}

void ResultsView::showChosen() {
    const auto chosen = listedAt(list_->currentRow());
    page_ = chosen ? findingPage(context_, opener_, *chosen) : LinkedPage(context_.theme);
    if (std::exchange(shownHtml_, page_.html()) != page_.html()) {
        text_->setHtml(shownHtml_);
    }
    heading_->setText(chosen ? findingHeading(*chosen) : QString());
    compare_->setVisible(chosen && chosen->finding->comparison);
    accept_->setVisible(chosen && !chosen->entry && findings_.analysis().hasScene &&
                        context_.document.homeScope().empty()); // A prefab's file holds no acceptances.
    removeEntry_->setVisible(chosen && chosen->entry);
}

void ResultsView::open(int row) {
    if (const auto listed = listedAt(row)) {
        opener_.goTo(*listed->finding);
        compareRuns(context_, opener_, *listed->finding);
    }
}

void ResultsView::acceptChosen() {
    const auto chosen = listedAt(list_->currentRow());
    if (const auto reason = chosen ? askWhyIntended(context_.window, *chosen->finding) : std::nullopt) {
        std::vector<Acceptance> accepted = context_.document.accepted();
        accepted.push_back(chosen->finding->acceptance(*reason));
        list_->setFocus(); // The button is about to be hidden.
        context_.document.setAccepted(tr("Accept finding: %1").arg(toQString(chosen->finding->title)),
                                      std::move(accepted));
    }
}

void ResultsView::removeChosenEntry() {
    std::vector<Acceptance> accepted = context_.document.accepted();
    if (const auto chosen = listedAt(list_->currentRow());
        chosen && chosen->entry && *chosen->entry < accepted.size()) {
        const QString text =
            tr("Remove acceptance of %1: %2")
                .arg(toQString(accepted[*chosen->entry].code), toQString(accepted[*chosen->entry].reason));
        accepted.erase(accepted.begin() + static_cast<std::ptrdiff_t>(*chosen->entry));
        list_->setFocus();
        context_.document.setAccepted(text, std::move(accepted));
    }
}

} // namespace fw
