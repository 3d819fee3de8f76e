#include "core/base/real_path.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/panels/inspector/project_files.h"
#include "editor/panels/inspector/value_editor.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/widgets.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>

namespace fw {
namespace {

/// A path that is typed, picked among the project's files, or dropped.
class FileEditor final : public ValueEditor {
public:
    explicit FileEditor(Setup setup) : ValueEditor(std::move(setup)) {
        setAcceptDrops(true);
        add(path_, 1);
        add(iconButton(context().theme.icon("folder"), "browse", tr("Choose a file"), [this] { pick(); }));
    }

    void display(const ShownValue& shown) override {
        path_->setPlaceholderText(shown.isMixed() ? mixedText() : noneText());
        path_->display(shown.isMixed() ? QString() : toQString(heldOr<FilePath>(shown.value).path));
    }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override {
        if (!path_->isReadOnly() && !droppedFile(*event).isEmpty()) {
            acceptAsCopy(*event);
        }
    }
    void dropEvent(QDropEvent* event) override {
        acceptAsCopy(*event);
        take(droppedFile(*event));
    }

private:
    static constexpr auto otherFileKey = "?";

    [[nodiscard]] QString noneText() const { return spec().whenEmpty.isEmpty() ? tr("None") : spec().whenEmpty; }

    [[nodiscard]] bool accepts(const std::filesystem::path& file, ProjectFileKind kind) const {
        const std::vector<std::string>& wanted = spec().info.extensions;
        const auto matches = [found = lowerCaseExtension(file)](const std::string& it) { return found == '.' + it; };
        return spec().isScene ? kind == ProjectFileKind::Scene : wanted.empty() || std::ranges::any_of(wanted, matches);
    }

    /// Empty unless it is one file that fits.
    [[nodiscard]] QString droppedFile(const QDropEvent& event) const {
        const QList<QUrl> urls = event.mimeData()->urls();
        const QString file = urls.size() == 1 ? urls.front().toLocalFile() : QString();
        return !file.isEmpty() && accepts(pathOf(file), kindOfFile(pathOf(file))) ? file : QString();
    }

    void take(const QString& text) {
        const QString file = QDir::fromNativeSeparators(text.trimmed());
        if (!QDir::isAbsolutePath(file)) {
            set(FilePath{file.toStdString()});
            return;
        }
        const FilePath inScene = pathInScene(context().document, file);
        const SceneFolder folder(context().document.header());
        if (spec().isScene && !folder.holds(inScene)) {
            refuse(tr("%1 is not in the project's folder.").arg(file));
        } else {
            set(spec().isScene ? FilePath{folder.inProject(inScene)} : inScene);
        }
    }

    [[nodiscard]] std::vector<SearchEntry> search(const QString& typed) const {
        std::vector<SearchEntry> entries =
            searchProjectFiles(context(), typed, [this](const std::filesystem::path& file, ProjectFileKind kind) {
                return accepts(file, kind);
            });
        if (typed.isEmpty()) {
            entries.insert(entries.begin(), {.text = noneText()});
        }
        entries.push_back({.text = tr("Other File…"), .icon = context().theme.icon("folder"), .key = otherFileKey});
        return entries;
    }

    void pick() {
        openSearchPopup(
            *this, [this](const QString& typed) { return search(typed); },
            [this](const std::string& key) { key == otherFileKey ? browse() : take(toQString(key)); });
    }

    void browse() {
        QStringList patterns;
        for (const std::string& extension : spec().info.extensions) {
            patterns.append("*." + toQString(extension));
        }
        const QString filters = (patterns.isEmpty() ? QString() : patterns.join(' ') + ";;") + tr("All files (*)");
        const SceneFolder folder(context().document.header());
        const QString start =
            QDir(pathText(spec().isScene ? folder.projectFolder() : folder.path())).filePath(path_->text());
        if (const QString file = QFileDialog::getOpenFileName(this, tr("Choose a File"), start, filters);
            !file.isEmpty()) {
            take(file);
        }
    }

    TextField* path_ = new TextField([this](const QString& text) { take(text); });
};

} // namespace

ValueEditor* makeFileEditor(ValueEditor::Setup setup) {
    return new FileEditor(std::move(setup));
}

} // namespace fw
