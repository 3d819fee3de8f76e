#pragma once

#include "core/check/check_scene.h"
#include "core/debug/history/history.h"
#include "editor/widgets/theme.h"

#include <QAbstractListModel>

namespace fw {

/// The problems of the latest run, in the order in which they first happened, and then those of the scene.
class ProblemModel final : public QAbstractListModel {
public:
    static constexpr int detailRole = Qt::UserRole; ///< Count, code, place and first moment, on one line.

    /// A copy that outlives the run, so that the user can still go to its line after stopping.
    struct RunProblem {
        Problem problem;
        int component = -1;
        QString place; ///< Its object and source, by name.
    };

    explicit ProblemModel(const Theme& theme) : theme_(theme) {}

    void setSceneProblems(std::vector<SceneProblem> problems);
    /// Takes what is new, and says whether that includes an error.
    bool follow(const History& history);
    void forgetRun();
    [[nodiscard]] std::size_t runProblemCount() const { return run_.size(); }

    // Each is null for a row of the other kind.
    [[nodiscard]] const RunProblem* runProblem(int row) const;
    [[nodiscard]] const SceneProblem* sceneProblem(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    const Theme& theme_;
    std::vector<RunProblem> run_;
    std::vector<SceneProblem> scene_;
};

} // namespace fw
