#include "editor/panels/problems/problem_model.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/plain_text.h"

namespace fw {
namespace {

QString joinDetails(QStringList parts) {
    parts.removeAll({});
    return parts.join("  ·  ");
}

QString placeOf(const Problem& problem, const History& history) {
    const Source& source = problem.message.source;
    const bool namesObject = source.file.empty() && !problem.object.empty();
    return joinDetails({namesObject ? objectText(history, problem.message.object) : QString(),
                        toQString(sourceText(source, history))});
}

/// A prefab file in the project is not enough, which the message does not say.
QString cureOf(std::string_view code) {
    return code == "no-such-prefab" || code == "missing-prefab"
               ? QObject::tr("a scene must list it: Add > Prefab from a File")
               : QString();
}

QString detailOf(const ProblemModel::RunProblem& row) {
    const Problem& problem = row.problem;
    return joinDetails({QObject::tr("%L1×").arg(problem.count), toQString(problem.message.code), row.place,
                        QObject::tr("first in frame %2 (%1)").arg(toQString(problem.phase)).arg(problem.frame),
                        cureOf(problem.message.code)});
}

QString detailOf(const SceneProblem& problem) {
    const ScenePlace& place = problem.place;
    const bool inFile = place.scriptLine > 0 && !place.scriptFile.empty();
    return joinDetails({toQString(problem.code),
                        inFile ? toQString(place.scriptFile) + ':' + QString::number(place.scriptLine) : QString(),
                        QObject::tr("in the scene as authored"), cureOf(problem.code)});
}

} // namespace

void ProblemModel::setSceneProblems(std::vector<SceneProblem> problems) {
    std::stable_partition(problems.begin(), problems.end(),
                          [](const SceneProblem& it) { return it.severity == Severity::Error; });
    if (problems != scene_) {
        beginResetModel();
        scene_ = std::move(problems);
        endResetModel();
    }
}

bool ProblemModel::follow(const History& history) {
    const std::vector<Problem>& problems = history.problems();
    bool counted = false;
    for (std::size_t index = 0; index < std::min(run_.size(), problems.size()); ++index) {
        counted = std::exchange(run_[index].problem.count, problems[index].count) != problems[index].count || counted;
    }
    if (counted) {
        emit dataChanged(index(0), index(static_cast<int>(run_.size()) - 1), {detailRole});
    }
    bool anyError = false;
    if (problems.size() > run_.size()) {
        beginInsertRows({}, static_cast<int>(run_.size()), static_cast<int>(problems.size()) - 1);
        for (const Problem& problem : std::span(problems).subspan(run_.size())) {
            const auto call = history.recordAs<CallRecord>(problem.message.by);
            run_.push_back({problem, call ? call->site.component : -1, placeOf(problem, history)});
            anyError = anyError || problem.message.severity == Severity::Error;
        }
        endInsertRows();
    }
    return anyError;
}

void ProblemModel::forgetRun() {
    beginResetModel();
    run_.clear();
    endResetModel();
}

const ProblemModel::RunProblem* ProblemModel::runProblem(int row) const {
    return row >= 0 && row < std::ssize(run_) ? &run_[static_cast<std::size_t>(row)] : nullptr;
}

const SceneProblem* ProblemModel::sceneProblem(int row) const {
    return row >= std::ssize(run_) && row < rowCount() ? &scene_[static_cast<std::size_t>(row) - run_.size()] : nullptr;
}

int ProblemModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(run_.size() + scene_.size());
}

QVariant ProblemModel::data(const QModelIndex& index, int role) const {
    const RunProblem* inRun = runProblem(index.row());
    const SceneProblem* inScene = sceneProblem(index.row());
    if (inRun == nullptr && inScene == nullptr) {
        return {};
    }
    const auto message = [&] { return toQString(inRun != nullptr ? inRun->problem.message.text : inScene->message); };
    const auto detail = [&] { return inRun != nullptr ? detailOf(*inRun) : detailOf(*inScene); };
    constexpr int longestShown = 600;
    switch (role) {
    case Qt::DisplayRole:
        return message().left(longestShown).simplified();
    case Qt::ToolTipRole:
        return plainToolTip(message().left(10 * longestShown) + '\n' + detail());
    case Qt::DecorationRole:
        return severityIcon(theme_, inRun != nullptr ? inRun->problem.message.severity : inScene->severity);
    case Qt::AccessibleDescriptionRole:
    case detailRole:
        return detail();
    default:
        return {};
    }
}

} // namespace fw
