#pragma once

#include <framewalk/result.h>

#include <QStringList>

#include <functional>
#include <optional>

class QWidget;

namespace fw {

class SearchProgress;

struct Question {
    QString title;
    QString text;        ///< Shown as typed.
    QStringList answers; ///< The last is the safe one, which Esc gives.
    int preferred = 0;   ///< The one that Enter gives.
    QString details{};
};

/// The index of the answer that the user chose.
int ask(QWidget& parent, const Question& question);

void showError(QWidget& parent, const QString& title, const Diagnostic& error);

/// Runs `work` on another thread and waits. The window paints meanwhile but takes no input, and shows progress if
/// the wait is noticeable. With the work's own `progress` it shows how far that has come, and offers to cancel it.
void runWithProgress(QWidget& window, const QString& text, const std::function<void()>& work,
                     SearchProgress* progress = nullptr);

/// Runs `read` in that way. If it fails, this shows the error under `errorTitle` and gives nothing.
template <class T>
[[nodiscard]] std::optional<T> readWithProgress(QWidget& window, const QString& text, const QString& errorTitle,
                                                const std::function<Result<T>()>& read) {
    Result<T> result = Diagnostic();
    runWithProgress(window, text, [&] { result = read(); });
    if (!result) {
        showError(window, errorTitle, result.error());
        return std::nullopt;
    }
    return std::move(*result);
}

} // namespace fw
