#include "editor/panels/races/race_comparison.h"

#include "core/local/local_source.h"
#include "editor/model/base/qt_text.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/record_look.h"
#include "render/draw_moment.h"

#include <QDialog>
#include <QGridLayout>
#include <QPushButton>

namespace fw {
namespace {

constexpr QSize outcomePictureSize(400, 225);

/// One of the two orders, at the end of the frame that differs.
struct Outcome {
    std::shared_ptr<const RunSetup> setup;
    std::string Difference::*value;
    QString name;
    Result<std::unique_ptr<Player>> player = failure({});
};

RowList* fixedList(const QString& name, const Theme& theme, std::vector<ListRow> rows, const QString& placeholder) {
    const std::size_t count = rows.size();
    auto* list = new RowList(name, theme, RowList::Lines::One,
                             [rows = std::move(rows)](int row) { return rows.at(static_cast<std::size_t>(row)); });
    list->setRows(count, placeholder);
    list->setFrameShape(QFrame::StyledPanel);
    list->setFixedHeight(list->rowHeight(0) * static_cast<int>(std::clamp<std::size_t>(count, 2, 5)) + 4);
    return list;
}

QWidget* pictureOf(const Race& race, const Player& player, const Registry& registry, qreal pixelRatio) {
    QLabel* picture = wrappedLabel();
    picture->setFixedSize(outcomePictureSize);
    picture->setAlignment(Qt::AlignCenter);
    auto drawn = gfx::drawMoment(player.moment(), player.setup(), registry, outcomePictureSize * pixelRatio,
                                 {race.first, race.second});
    if (drawn) {
        drawn->image.setDevicePixelRatio(pixelRatio);
        picture->setPixmap(QPixmap::fromImage(drawn->image));
    } else {
        picture->setText(toQString(drawn.error().text()));
    }
    return picture;
}

std::vector<ListRow> valueRows(const Race& race, const Outcome& outcome) {
    std::vector<ListRow> rows;
    for (const Difference& difference : race.differences) {
        rows.push_back({.text = toQString(difference.property + " = " + difference.*outcome.value),
                        .trailing = toQString(difference.object),
                        .style = rows.empty() ? ListRow::Style::Changed : ListRow::Style::Plain});
    }
    return rows;
}

/// The two objects' calls of the callback that decides it, in this order.
std::vector<Record> racingCalls(const Race& race, const History& history) {
    std::vector<Record> calls =
        history.recordsAbout(race.callFrame, history.findAll({race.first, race.second, race.receiver, race.reader}));
    std::erase_if(calls, [&](const Record& it) {
        return !std::holds_alternative<CallRecord>(it.what) || history.phaseName(it) != race.phase;
    });
    return calls;
}

std::vector<ListRow> callRows(const Theme& theme, const std::vector<Record>& calls, const History& history) {
    std::vector<ListRow> rows;
    for (const Record& call : calls) {
        rows.push_back(rowOf(theme, history, call));
        rows.back().trailing = QString::number(rows.size());
    }
    return rows;
}

void addOutcome(const RacesContext& context, QDialog& dialog, QGridLayout& grid, int column, const Race& race,
                const Outcome& outcome) {
    const Player& player = **outcome.player;
    const Race named = withNames(race);
    const bool authored = column == 0;
    auto* heading =
        new ElidedLabel((authored ? QObject::tr("As authored: %1 before %2") : QObject::tr("Reordered: %2 before %1"))
                            .arg(toQString(named.first), toQString(named.second)),
                        "heading");
    auto* debug = new QPushButton(QObject::tr("Step through this order"));
    debug->setObjectName(outcome.name + "Debug");
    debug->setAutoDefault(false);
    const QString caveat =
        authored ? QString()
                 : QObject::tr("This run is reordered: %2 comes before %1. Replay with My Edits goes back to "
                               "the scene's own order, so test a fix with Races.")
                       .arg(toQString(named.first), toQString(named.second));
    const History& history = player.history();
    const std::vector<Record> calls = racingCalls(race, history);
    const auto firstCall = calls.empty() ? std::nullopt : history.before(calls.front().seq);
    QObject::connect(debug, &QPushButton::clicked, &dialog,
                     [context, &dialog, caveat, setup = outcome.setup,
                      position = firstCall.value_or(Position{race.callFrame, 0, 0}),
                      object = race.differences.empty() ? race.first : race.differences.front().object] {
                         context.session.open(*setup, position, caveat);
                         context.selection.select(object);
                         context.docks.show("timeline");
                         context.docks.show("calls");
                         dialog.close();
                     });

    const Theme& theme = context.theme;
    QWidget* picture = pictureOf(race, player, context.document.registry(), dialog.devicePixelRatio());
    picture->setObjectName(outcome.name + "Picture");
    int row = 1;
    for (QWidget* part : std::initializer_list<QWidget*>{
             heading, picture, plainLabel(QObject::tr("Values at the end of frame %1").arg(race.frame)),
             fixedList(outcome.name + "Values", theme, valueRows(named, outcome), {}),
             plainLabel(QObject::tr("Their calls in frame %1").arg(race.callFrame)),
             fixedList(outcome.name + "Calls", theme, callRows(theme, calls, history), QObject::tr("None")), debug}) {
        part->setMaximumWidth(outcomePictureSize.width());
        grid.addWidget(part, row++, column, Qt::AlignTop);
    }
}

} // namespace

Race withNames(Race race) {
    std::vector<ObjectId*> mentions{&race.first, &race.second, &race.firstSibling, &race.secondSibling, &race.receiver};
    for (Difference& difference : race.differences) {
        mentions.push_back(&difference.object);
    }
    std::map<ObjectId, std::string> names;
    for (const ObjectId* id : mentions) {
        names.emplace(*id, *id);
    }
    std::map<std::string, int> nameCounts;
    for (const SceneObject& object : race.authored->scene.objects) {
        if (const auto named = names.find(object.id); named != names.end()) {
            named->second = object.displayName();
            ++nameCounts[named->second];
        }
    }
    for (ObjectId* id : mentions) {
        const std::string& name = names[*id];
        *id = nameCounts[name] > 1 ? name + " (" + *id + ')' : name;
    }
    return race;
}

void compareOutcomes(const RacesContext& context, const Race& race) {
    constexpr std::size_t budgetBytes = std::size_t{32} << 20U;
    std::array<Outcome, 2> outcomes{
        {{race.authored, &Difference::authored, "authored"}, {race.reordered, &Difference::reordered, "reordered"}}};
    context.session.pause();
    runWithProgress(context.window, QObject::tr("Running both orders…"), [&] {
        for (Outcome& outcome : outcomes) {
            outcome.player = Player::start(localSource(*outcome.setup, context.document.registry()), budgetBytes);
            if (outcome.player) {
                (*outcome.player)->seekFrame(race.frame);
                (*outcome.player)->finishJob();
            }
        }
    });
    for (const Outcome& outcome : outcomes) {
        if (!outcome.player) {
            showError(context.window, QObject::tr("The scene cannot run"), outcome.player.error());
            return;
        }
    }

    delete context.window.findChild<QDialog*>("raceComparison");
    auto* dialog = new QDialog(&context.window);
    dialog->setObjectName("raceComparison");
    dialog->setWindowTitle(QObject::tr("Both Outcomes"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(&context.document, &SceneDocument::aboutToBeReplaced, dialog, &QDialog::close);
    auto* grid = new QGridLayout(dialog);
    grid->setHorizontalSpacing(14);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    QLabel* explanation = wrappedLabel(toQString(withNames(race).text()).left(1500));
    explanation->setTextInteractionFlags(Qt::TextSelectableByMouse);
    grid->addWidget(explanation, 0, 0, 1, 2);
    addOutcome(context, *dialog, *grid, 0, race, outcomes[0]);
    addOutcome(context, *dialog, *grid, 1, race, outcomes[1]);
    dialog->show();
}

} // namespace fw
