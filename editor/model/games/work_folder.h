#pragma once

#include <QLockFile>
#include <QTemporaryDir>

namespace fw {

/// A temporary folder for a game's copy and its trace. Those can be large, so it also deletes the folders that a
/// killed Framewalk has left.
class WorkFolder {
public:
    WorkFolder();

    void deleteAbandoned() const;
    [[nodiscard]] const QTemporaryDir* operator->() const { return &folder_; }

private:
    QTemporaryDir folder_;
    QLockFile lock_;
};

} // namespace fw
