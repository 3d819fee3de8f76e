#include "editor/shell/dialogs.h"

#include "core/debug/findings/search_progress.h"
#include "editor/model/base/qt_text.h"
#include "editor/widgets/plain_text.h"

#include <QEventLoop>
#include <QMessageBox>
#include <QProgressBar>
#include <QProgressDialog>
#include <QPushButton>
#include <QTimer>
#include <future>

namespace fw {

int ask(QWidget& parent, const Question& question) {
    QMessageBox box(question.answers.size() > 1 ? QMessageBox::Question : QMessageBox::Warning, question.title, {},
                    QMessageBox::NoButton, &parent);
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    box.setText(question.text);
    box.setDetailedText(question.details);
    QList<QAbstractButton*> buttons;
    for (const QString& answer : question.answers) {
        QPushButton* button = box.addButton(answer, QMessageBox::AcceptRole);
        if (buttons.size() == question.preferred) {
            box.setDefaultButton(button);
        }
        buttons.append(button);
    }
    box.setEscapeButton(buttons.back());
    box.exec();
    const auto chosen = buttons.indexOf(box.clickedButton());
    return static_cast<int>(chosen < 0 ? buttons.size() - 1 : chosen);
}

void showError(QWidget& parent, const QString& title, const Diagnostic& error) {
    ask(parent, {.title = title, .text = title + ".\n\n" + toQString(error.text()), .answers = {QObject::tr("OK")}});
}

void runWithProgress(QWidget& window, const QString& text, const std::function<void()>& work,
                     SearchProgress* progress) {
    using namespace std::chrono_literals;
    auto done = std::async(std::launch::async, work);
    if (done.wait_for(100ms) == std::future_status::ready) {
        done.get();
        return;
    }
    // Being modal, the dialog also tells timers such as the autosave's to wait.
    constexpr int steps = 1000;
    const bool hasShare = progress != nullptr && progress->hasPlan();
    QProgressDialog dialog({}, progress != nullptr ? QObject::tr("Cancel") : QString(), 0, hasShare ? steps : 0,
                           &window);
    dialog.setLabel(plainLabel(text));
    dialog.setWindowTitle(QObject::tr("Please wait"));
    dialog.setWindowModality(Qt::ApplicationModal);
    // It must go on shielding the window until the work has ended.
    QObject::disconnect(&dialog, SIGNAL(canceled()), &dialog, SLOT(cancel()));
    dialog.show();

    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (done.wait_for(0ms) == std::future_status::ready) {
            loop.quit();
        } else if (hasShare) {
            dialog.findChild<QProgressBar*>()->setValue(static_cast<int>(progress->share() * steps));
        }
    });
    if (progress != nullptr) {
        QObject::connect(&dialog, &QProgressDialog::canceled, &loop, [progress] { progress->cancel(); });
        QObject::connect(&dialog, &QDialog::rejected, &loop, [progress] { progress->cancel(); });
    }
    poll.start(10ms);
    loop.exec(progress != nullptr ? QEventLoop::AllEvents : QEventLoop::ExcludeUserInputEvents);
    done.get();
}

} // namespace fw
