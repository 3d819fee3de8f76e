#pragma once

#include <framewalk/result.h>

#include <QString>
#include <vector>

namespace fw {

struct Example {
    QString file; ///< Within the examples' folder.
    QString title;
    QString group;
    QString description; ///< What to watch.
};

/// Those that are built in, in the order of the menu.
[[nodiscard]] std::vector<Example> builtInExamples();

/// A folder below `home` that holds the examples as they were shipped, since a scene's scripts must be real files.
/// A folder in which the user has changed one is left alone, and another is made.
[[nodiscard]] Result<QString> unpackExamples(const QString& home);

} // namespace fw
