#pragma once

#include <QByteArray>
#include <QList>
#include <filesystem>

namespace fw {

/// A file in which git has left conflict markers.
struct ConflictedFile {
    struct Conflict {
        int line = 0;
        QByteArray object{}; ///< The last id above it.
        QByteArray ours{};
        QByteArray theirs{};
    };

    QList<Conflict> conflicts{};
    QByteArray ours{}; ///< The whole file, with our side of each conflict.
    QByteArray theirs{};
};

/// It has no conflicts unless it is a scene or a prefab whose markers all come in order.
[[nodiscard]] ConflictedFile readConflicts(const std::filesystem::path& file);

} // namespace fw
