#include "editor/panels/bugs/run_comparison.h"

#include "core/local/local_source.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/record_look.h"
#include "editor/widgets/widgets.h"
#include "render/draw_moment.h"

#include <QDialog>
#include <QGridLayout>
#include <QHeaderView>
#include <QPushButton>

namespace fw {
namespace {

constexpr QSize outcomePictureSize(400, 225);
constexpr auto comparisonName = "runComparison";

/// One of the two runs, at the end of the frame that differs.
struct Outcome {
    const ComparedRun& run;
    std::string Difference::*value;
    QString name;
    Result<std::unique_ptr<Player>> player = failure({});
    std::vector<ListRow> calls{};
    Position firstCall{};
};

RowList* fixedList(const QString& name, const Theme& theme, std::vector<ListRow> rows, std::size_t height) {
    const std::size_t count = rows.size();
    auto* list = new RowList(name, theme, RowList::Lines::One,
                             [rows = std::move(rows)](int row) { return rows.at(static_cast<std::size_t>(row)); });
    list->setRows(count, QObject::tr("None"));
    list->setFrameShape(QFrame::StyledPanel);
    const int rowHeight = list->verticalHeader()->defaultSectionSize();
    list->setFixedHeight(rowHeight * static_cast<int>(std::clamp<std::size_t>(height, 2, 5)) + 4);
    return list;
}

QWidget* pictureOf(const Finding& finding, const Player& player, const Registry& registry, qreal pixelRatio) {
    QLabel* picture = wrappedLabel();
    picture->setFixedSize(outcomePictureSize);
    picture->setAlignment(Qt::AlignCenter);
    auto drawn =
        gfx::drawMoment(player.moment(), player.setup(), registry, outcomePictureSize * pixelRatio, finding.objects);
    if (drawn) {
        drawn->image.setDevicePixelRatio(pixelRatio);
        picture->setPixmap(QPixmap::fromImage(drawn->image));
    } else {
        picture->setText(toQString(drawn.error().text()));
    }
    return picture;
}

/// `names` is the first run's, whose ids the differences have.
std::vector<ListRow> valueRows(const RunComparison& comparison, const Outcome& outcome, const History& names) {
    std::vector<ListRow> rows;
    for (const Difference& difference : comparison.differences) {
        const Serial object = names.findIn(comparison.runs[0].frame, difference.object);
        rows.push_back({.text = toQString(difference.property + " = " + difference.*outcome.value),
                        .trailing = object != noObject ? objectText(names, object) : toQString(difference.object),
                        .style = rows.empty() ? ListRow::Style::Changed : ListRow::Style::Plain});
    }
    return rows;
}

/// Lists the calls of the finding's objects in the phase that decides it, or with no such phase, in the whole frame.
void listCalls(const Theme& theme, const Finding& finding, const std::string& phase, Outcome& outcome) {
    const History& history = (*outcome.player)->history();
    outcome.firstCall = {outcome.run.callFrame, 0, 0};
    for (const Record& record : history.recordsAbout(outcome.run.callFrame, history.findAll(finding.objects))) {
        if (std::holds_alternative<CallRecord>(record.what) && (phase.empty() || history.phaseName(record) == phase)) {
            if (outcome.calls.empty()) {
                outcome.firstCall = history.before(record.seq).value_or(outcome.firstCall);
            }
            outcome.calls.push_back(rowOf(theme, history, record));
            outcome.calls.back().trailing = QString::number(outcome.calls.size());
        }
    }
}

QPushButton* stepButton(const BugsContext& context, FindingOpener& opener, const Outcome& outcome,
                        const ObjectId& object) {
    const RunMoment moment{outcome.run.setup, outcome.firstCall, outcome.run.caveat, object};
    QPushButton* button =
        pushButton(outcome.name + "Debug", QObject::tr("Step Through This Run"), [context, &opener, moment] {
            opener.goTo(moment, "timeline");
            context.docks.show("calls");
            closeComparison(context);
        });
    button->setAutoDefault(false);
    return button;
}

void layOutComparison(const BugsContext& context, FindingOpener& opener, const Finding& finding,
                      const std::array<Outcome, 2>& outcomes, QDialog& dialog) {
    const RunComparison& comparison = *finding.comparison;
    auto* grid = new QGridLayout(&dialog);
    grid->setHorizontalSpacing(14);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    QLabel* explanation = wrappedLabel(toQString(finding.message).left(1500));
    explanation->setTextInteractionFlags(Qt::TextSelectableByMouse);
    grid->addWidget(explanation, 0, 0, 1, 2);

    const ObjectId object = !comparison.differences.empty() ? comparison.differences.front().object
                            : !finding.objects.empty()      ? finding.objects.front()
                                                            : ObjectId();
    const std::size_t mostCalls = std::max(outcomes[0].calls.size(), outcomes[1].calls.size());
    for (int column = 0; const Outcome& outcome : outcomes) {
        auto* heading = new ElidedLabel(toQString(outcome.run.title), "heading");
        heading->setObjectName(outcome.name + "Title");
        QWidget* picture = pictureOf(finding, **outcome.player, context.document.registry(), dialog.devicePixelRatio());
        picture->setObjectName(outcome.name + "Picture");
        RowList* values =
            fixedList(outcome.name + "Values", context.theme,
                      valueRows(comparison, outcome, (*outcomes[0].player)->history()), comparison.differences.size());
        int row = 1;
        for (QWidget* part : std::initializer_list<QWidget*>{
                 heading, picture, plainLabel(QObject::tr("Values at the end of frame %1").arg(outcome.run.frame)),
                 values, plainLabel(QObject::tr("Calls in frame %1").arg(outcome.run.callFrame)),
                 fixedList(outcome.name + "Calls", context.theme, outcome.calls, mostCalls),
                 stepButton(context, opener, outcome, object)}) {
            part->setMaximumWidth(outcomePictureSize.width());
            grid->addWidget(part, row++, column, Qt::AlignTop);
        }
        ++column;
    }
}

} // namespace

void compareRuns(const BugsContext& context, FindingOpener& opener, const Finding& finding) {
    closeComparison(context);
    if (!finding.comparison) {
        return;
    }
    const RunComparison& comparison = *finding.comparison;
    std::array<Outcome, 2> outcomes{
        {{comparison.runs[0], &Difference::authored, "first"}, {comparison.runs[1], &Difference::reordered, "second"}}};
    runWithProgress(context.window, QObject::tr("Repeating both runs…"), [&] {
        constexpr std::size_t budgetBytes = std::size_t{32} << 20U;
        for (Outcome& outcome : outcomes) {
            outcome.player = Player::start(localSource(*outcome.run.setup, context.document.registry()), budgetBytes);
            if (outcome.player) {
                (*outcome.player)->seekFrame(outcome.run.frame);
                (*outcome.player)->finishJob();
            }
        }
    });
    for (Outcome& outcome : outcomes) {
        if (!outcome.player) {
            showError(context.window, QObject::tr("The scene cannot run"), outcome.player.error());
            return;
        }
        listCalls(context.theme, finding, comparison.phase, outcome);
    }

    auto* dialog = new QDialog(&context.window);
    dialog->setObjectName(comparisonName);
    dialog->setWindowTitle(QObject::tr("Both Outcomes"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    layOutComparison(context, opener, finding, outcomes, *dialog);
    dialog->show();
}

void closeComparison(const BugsContext& context) {
    if (auto* dialog = context.window.findChild<QDialog*>(comparisonName)) {
        dialog->setParent(nullptr); // It is deleted later, and must not be found meanwhile.
        dialog->deleteLater();
    }
}

} // namespace fw
