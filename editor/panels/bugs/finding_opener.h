#pragma once

#include "core/debug/analysis/finding.h"
#include "editor/panels/bugs/bugs_panel.h"

namespace fw {

/// A place in one of a search's runs.
struct RunMoment {
    std::shared_ptr<const RunSetup> run;
    Position position;
    std::string caveat;
    ObjectId object; ///< To be selected there. May be empty.
};

/// Takes the window to what a finding names: its moment, its objects and its lines.
class FindingOpener final : public QObject {
public:
    explicit FindingOpener(const BugsContext& context);

    /// Afterwards the dock of that name is in front, also if the run has errors, which raise Problems.
    void goTo(const RunMoment& moment, const QString& dock);
    void goTo(const Finding& finding); ///< Without a moment, it shows the first object.
    void showObject(const Finding& finding, const ObjectId& id);
    void showSource(const Finding& finding, const Source& source, const ObjectId& owner);

    /// The setup that the findings to come are of; null if there is none.
    void setSearched(std::shared_ptr<const RunSetup> searched);

private:
    [[nodiscard]] bool isShowing(const std::shared_ptr<const RunSetup>& run) const;
    [[nodiscard]] std::optional<PlaySession::LastRun> originalOf(const RunMoment& moment) const;
    void goToTraced(const Finding& finding, const ObjectId& object);
    void arrive();

    const BugsContext context_;
    std::shared_ptr<const RunSetup> searched_;
    std::shared_ptr<const RunSetup> run_; ///< The one that the session shows, if it was opened here.
    QString dockOnArrival_;
    std::optional<Source> sourceOnArrival_;
};

} // namespace fw
