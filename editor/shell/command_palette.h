#pragma once

#include <QDialog>
#include <QPointer>

class QLineEdit;
class QMenu;
class QMenuBar;
class QTreeWidget;

namespace fw {

/// Finds any command of the menus by a few typed words, and runs it. It deletes itself when it closes.
class CommandPalette final : public QDialog {
    Q_OBJECT

public:
    explicit CommandPalette(QMenuBar& menus);

signals:
    void refused(const QAction& disabled);

private:
    struct Entry {
        QPointer<QAction> action;
        QString title;
        QString path; ///< The menus that lead to it.
    };

    void collect(QMenu& menu, const QString& path);
    void list(const QString& typed);
    void runCurrent();

    std::vector<Entry> entries_;
    QLineEdit* field_;
    QTreeWidget* list_;
};

} // namespace fw
