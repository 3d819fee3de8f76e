#pragma once

#include "editor/panels/bugs/finding_page.h"

#include <QSplitter>

class QLabel;
class QPushButton;
class QTextBrowser;

namespace fw {

/// A search's ranked list over what it covered, and beside them the chosen finding.
class ResultsView final : public QSplitter {
public:
    ResultsView(const BugsContext& context, FindingOpener& opener);

    void setAnalysis(Analysis analysis); ///< Chooses the first row.
    void refresh();                      ///< Follows the document's acceptances and names, and the theme.
    [[nodiscard]] const FindingList& findings() const { return findings_; }
    /// How much higher it would have to be to show any of the first findings whole, or with none, what was searched.
    [[nodiscard]] int missingHeight() const;

private:
    void layOut();
    [[nodiscard]] std::optional<ListedFinding> listedAt(int row) const;
    void showChosen();
    void open(int row);
    void acceptChosen();
    void removeChosenEntry();

    const BugsContext context_;
    FindingOpener& opener_;
    FindingList findings_;
    LinkedPage page_;
    QString shownHtml_;

    RowList* list_;
    QTextBrowser* coverage_;
    QWidget* details_ = new QWidget;
    QLabel* heading_;
    QTextBrowser* text_;
    QPushButton* compare_;
    QPushButton* accept_;
    QPushButton* removeEntry_;
};

} // namespace fw
