#pragma once

#include "core/debug/history/value_track.h"
#include "editor/model/session/run_watch.h"

#include <filesystem>

namespace fw {

struct Pin {
    QString objectName;
    QString valueName;
    ValueTrack track; ///< Of the run that is shown.
};

/// The values that the timeline plots. They name their objects by id, and each tab has its own.
class Pins final : public QObject {
    Q_OBJECT

public:
    Pins(SceneDocument& document, PlaySession& session); ///< Both must outlive it.

    [[nodiscard]] const std::vector<Pin>& all() const { return pins_; } ///< In the order pinned.
    [[nodiscard]] bool has(const ValueAddress& value) const;
    /// A value can be pinned only during a run.
    void setPinned(const ValueAddress& value, bool pinned);
    /// Gives each pin's object the id that `after` gives for its present one.
    void changeIds(const std::function<ObjectId(const ObjectId&)>& after);

signals:
    void changed();
    void added();   ///< After `changed`.
    void sampled(); ///< More of a long history has been read, while the moment stayed.

private:
    void followHistory();
    void sample();

    PlaySession& session_;
    std::vector<Pin> pins_;

    RunWatch run_;
    QTimer rest_; ///< Runs while there are frames left to read.
};

} // namespace fw
