#pragma once

#include <framewalk/result.h>

#include <QStringList>
#include <filesystem>
#include <functional>

class QWidget;

namespace fw {

[[nodiscard]] QString pathText(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path pathOf(const QString& text);

struct Question {
    QString title;
    QString text;        ///< Shown as typed.
    QStringList answers; ///< The last is the safe one, which Esc gives.
    int preferred = 0;   ///< The one that Enter gives.
    QString details{};
};

/// The index of the answer that the user chose.
int ask(QWidget& parent, const Question& question);

/// Runs `work` on another thread and waits. The window paints meanwhile but takes no input, and shows progress if
/// the wait is noticeable.
void waitWithProgress(QWidget& window, const QString& text, const std::function<void()>& work);

} // namespace fw
