#include "editor/panels/project/new_project_dialog.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/project/new_files.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/theme.h"
#include "editor/widgets/widgets.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace fw {
namespace {

class NewProjectDialog final : public QDialog {
public:
    NewProjectDialog(QWidget& window, const QString& place) : QDialog(&window) {
        setObjectName("newProjectDialog");
        setWindowTitle(tr("New Project"));
        name_->setObjectName("projectName");
        name_->setText(pathText(unusedPath(pathOf(place) / "my-game").filename()));
        name_->selectAll();
        place_->setObjectName("projectPlace");
        place_->setAccessibleName(tr("Place"));
        place_->setText(QDir::toNativeSeparators(place));
        kind_->setObjectName("projectTemplate");
        kind_->addItems(
            {tr("Starter: a title and two levels, ready to play"), tr("Empty: one scene with a camera and a light")});
        git_->setObjectName("projectGit");
        git_->setChecked(true);
        QPushButton* browse = pushButton("browse", tr("&Browse…"), [this] {
            const QString chosen = QFileDialog::getExistingDirectory(this, tr("Place"), place_->text());
            place_->setText(chosen.isEmpty() ? place_->text() : QDir::toNativeSeparators(chosen));
        });
        browse->setAutoDefault(false);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        create_ = buttons->addButton(tr("Create"), QDialogButtonBox::AcceptRole);
        create_->setObjectName("createProject");
        create_->setDefault(true);
        outcome_->setMinimumHeight(2 * fontMetrics().lineSpacing());

        auto* form = new QFormLayout(this);
        form->addRow(tr("&Name"), name_);
        form->addRow(tr("Place"), layOutRow(nullptr, {{place_, 1}, browse}, {}, styleSpacing));
        form->addRow(tr("Te&mplate"), kind_);
        form->addRow(QString(), git_);
        form->addRow(outcome_);
        form->addRow(buttons);
        setMinimumWidth(520);

        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(name_, &QLineEdit::textChanged, this, [this] { check(); });
        connect(place_, &QLineEdit::textChanged, this, [this] { check(); });
        check();
    }

    [[nodiscard]] NewProjectWish wish() const {
        const QString name = name_->text().trimmed();
        // Only what every system allows in a folder's name, since a project is cloned to others.
        const QString folder = QString(name).replace(QRegularExpression(R"(^\.|\.$|[/\\:*?"<>|\x00-\x1f])"), "-");
        QString place = place_->text();
        if (place == "~" || place.startsWith("~/")) {
            place.replace(0, 1, QDir::homePath());
        }
        return {name, (pathOf(place) / pathOf(folder)).lexically_normal(),
                static_cast<ProjectTemplate>(kind_->currentIndex()), git_->isChecked()};
    }

private:
    void check() {
        const NewProjectWish asked = wish();
        const auto free = asked.name.isEmpty() ? failure("give the project a name") : checkProjectFolder(asked.folder);
        outcome_->setText(free ? tr("The project goes into %1").arg(pathText(asked.folder))
                               : capitalized(toQString(free.error().text())));
        setRole(*outcome_, free ? "dim" : "error");
        create_->setEnabled(static_cast<bool>(free));
    }

    QLineEdit* name_ = new QLineEdit;
    QLineEdit* place_ = new QLineEdit;
    QComboBox* kind_ = new QComboBox;
    QCheckBox* git_ = new QCheckBox(tr("Keep it in a &git repository that can merge scenes"));
    QLabel* outcome_ = wrappedLabel();
    QPushButton* create_ = nullptr;
};

} // namespace

std::optional<NewProjectWish> askForNewProject(QWidget& window, const QString& place) {
    NewProjectDialog dialog(window, place);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.wish()) : std::nullopt;
}

} // namespace fw
