#pragma once

#include "editor/widgets/theme.h"

#include <framewalk/value.h>

#include <QWidget>

#include <filesystem>

class QLabel;

namespace fw {

class CodeEditor;

/// One file of a traced game, which can only be read.
class GameSourceTab final : public QWidget {
    Q_OBJECT

public:
    GameSourceTab(const Theme& theme, std::filesystem::path gameFolder, FilePath file);

    [[nodiscard]] const FilePath& file() const { return file_; }
    /// Reads the file again, since the user may be mending it elsewhere.
    void showLine(int line);
    void hideArrow(); ///< At another moment, it would suggest that the run stands on that line.

private:
    std::filesystem::path gameFolder_;
    FilePath file_;
    CodeEditor* editor_;
    QWidget* warning_;
    QLabel* warningText_;
};

} // namespace fw
