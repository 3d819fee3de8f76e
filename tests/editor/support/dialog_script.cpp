#include "tests/editor/support/dialog_script.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QTest>
#include <gtest/gtest.h>

namespace fw::test {

DialogScript::DialogScript(QStringList answers) : answers_(std::move(answers)) {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QObject::connect(&poll_, &QTimer::timeout, &poll_, [this] { answer(); });
    poll_.start(5);
}

DialogScript::~DialogScript() {
    EXPECT_EQ(answers_.join(", ").toStdString(), "") << "were never asked for";
}

bool DialogScript::finish() {
    return QTest::qWaitFor([this] { return answers_.empty(); }, 60'000);
}

void DialogScript::answer() {
    if (auto* input = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
        input != nullptr && !answers_.empty() && answers_.front().startsWith('=')) {
        input->setTextValue(answers_.takeFirst().mid(1));
        input->accept();
        return;
    }
    auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    auto* chooser = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    if (question == nullptr && chooser == nullptr) {
        return;
    }
    const QString wanted = answers_.empty() ? QString() : answers_.takeFirst();
    if (chooser != nullptr && wanted.contains('/')) {
        chooser->findChild<QListView*>("listView")->clearSelection();
        chooser->findChild<QLineEdit*>("fileNameEdit")->setText(wanted);
        // Later, since it may ask a question, and a timer does not fire within its own slot.
        QMetaObject::invokeMethod(chooser, &QDialog::accept, Qt::QueuedConnection);
        return;
    }
    if (question != nullptr) {
        said_ += question->text() + '\n';
        for (QAbstractButton* button : question->buttons()) {
            if (button->text().remove('&') == wanted) {
                button->click();
                return;
            }
        }
    }
    EXPECT_TRUE(chooser != nullptr && wanted == "Cancel") << "no answer for this dialog: " << said();
    QApplication::activeModalWidget()->close();
}

} // namespace fw::test
