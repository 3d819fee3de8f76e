#pragma once

#include <QStringList>
#include <QTimer>

namespace fw::test {

/// Answers the dialogs that appear while it lives, in order: a question with the button of that text, a file dialog
/// with that path, and a prompt for text with what follows an `=`. A dialog too many, or too few, fails the test.
class DialogScript {
public:
    explicit DialogScript(QStringList answers);
    DialogScript(const DialogScript&) = delete;
    DialogScript& operator=(const DialogScript&) = delete;
    ~DialogScript();

    /// Runs the event loop until every answer has been given.
    [[nodiscard]] bool finish();
    [[nodiscard]] std::string said() const { return said_.toStdString(); } ///< The text of all questions so far.

private:
    void answer();

    QStringList answers_;
    QString said_;
    QTimer poll_;
};

} // namespace fw::test
