#include "core/scene/references.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/document_references.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/panels/inspector/value_editor.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/widgets.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>

namespace fw {
namespace {

/// What the object and prefab pickers share.
class ReferenceEditor : public ValueEditor {
public:
    ReferenceEditor(Setup setup, const QString& visitText, const char* mimeType)
        : ValueEditor(std::move(setup)), mimeType_(mimeType) {
        setAcceptDrops(true);
        visit_ = iconButton(context().theme.icon("forward"), "visit", visitText, [this] { visit(); });
        add(button_, 1);
        add(visit_);
        connect(button_, &QPushButton::clicked, this, [this] {
            openSearchPopup(
                *button_, [this](const QString& typed) { return search(typed); },
                [this](const std::string& key) { set(valueOf(key)); });
        });
    }

    void setReadOnly(bool readOnly) override { button_->setEnabled(!readOnly); }

protected:
    [[nodiscard]] virtual std::vector<SearchEntry> search(const QString& typed) const = 0;
    [[nodiscard]] virtual Value valueOf(const std::string& key) const = 0;
    virtual void visit() = 0;

    void dragEnterEvent(QDragEnterEvent* event) override {
        if (button_->isEnabled() && event->mimeData()->hasFormat(mimeType_)) {
            event->setDropAction(Qt::CopyAction);
            event->accept();
        }
    }
    void dropEvent(QDropEvent* event) override {
        event->setDropAction(Qt::CopyAction);
        event->accept();
        set(valueOf(event->mimeData()->data(mimeType_).toStdString()));
    }

    [[nodiscard]] const std::string& target() const { return target_; }
    [[nodiscard]] QString noneText() const { return spec().whenEmpty.isEmpty() ? tr("None") : spec().whenEmpty; }

    void showAs(const std::string& key, const QString& text, const QIcon& icon, ThemeColor color = &ThemeColors::text) {
        target_ = key;
        button_->display(text, icon, color);
        visit_->setVisible(!key.empty());
    }
    void showPlain(const QString& text) { showAs({}, text, {}, &ThemeColors::dimText); }
    void showMissing(const std::string& key) {
        showAs({}, tr("%1 (missing)").arg(toQString(key)), severityIcon(context().theme, Severity::Warning),
               &ThemeColors::warning);
    }

private:
    const char* mimeType_;
    PickerButton* button_ = new PickerButton(context().theme);
    QToolButton* visit_ = nullptr;
    std::string target_;
};

class ObjectEditor final : public ReferenceEditor {
public:
    explicit ObjectEditor(Setup setup)
        : ReferenceEditor(std::move(setup), tr("Select this object"), objectIdMimeType) {}

    void display(const ShownValue& shown) override {
        const ObjectId id = heldOr<ObjectRef>(shown.value).id;
        if (shown.isMixed() || id.empty()) {
            showPlain(shown.isMixed() ? mixedText() : noneText());
        } else if (const SceneObject* object = referredObject(context().document, id)) {
            showAs(id, toQString(object->displayName()), objectIcon(context().theme, *object));
        } else if (id == "$self" || id == "$other") {
            showPlain(id == "$self" ? tr("This object") : tr("The other object"));
        } else if (!prefabOfSpawnedId(id).empty()) {
            showAs({}, toQString(id), stateIcon(context().theme, ShownState::PendingSpawn));
        } else {
            showMissing(id);
        }
    }

private:
    [[nodiscard]] std::vector<SearchEntry> search(const QString& typed) const override {
        std::vector<SearchEntry> entries = searchObjects(context().document, context().theme, typed);
        std::vector<SearchEntry> special{{.text = noneText()}};
        if (spec().inRule) {
            if (noneText() != tr("This object")) {
                special.push_back({.text = tr("This object"), .detail = "$self", .key = "$self"});
            }
            special.push_back({.text = tr("The other object"),
                               .detail = "$other",
                               .toolTip = tr("The other object of a collision, or an event's sender"),
                               .key = "$other"});
        }
        std::erase_if(special, [&](const SearchEntry& entry) {
            return !entry.text.contains(typed, Qt::CaseInsensitive) && !entry.detail.startsWith(typed);
        });
        entries.insert(typed.isEmpty() ? entries.begin() : entries.end(), special.begin(), special.end());
        if (!typed.isEmpty() && referredObject(context().document, typed.toStdString()) == nullptr) {
            entries.push_back({.text = tr("Use the id “%1”").arg(typed),
                               .toolTip = tr("For an object that is spawned later, such as Coin#1"),
                               .key = typed.toStdString()});
        }
        return entries;
    }

    [[nodiscard]] Value valueOf(const std::string& key) const override { return ObjectRef{key}; }

    void visit() override {
        const SceneDocument& document = context().document;
        context().navigator.revealProperty(
            {.prefab = document.node(target()) != nullptr ? document.scope() : std::string(), .object = target()});
    }
};

class PrefabEditor final : public ReferenceEditor {
public:
    explicit PrefabEditor(Setup setup) : ReferenceEditor(std::move(setup), tr("Edit this prefab"), prefabMimeType) {}

    void display(const ShownValue& shown) override {
        const std::string name = heldOr<PrefabRef>(shown.value).name;
        if (shown.isMixed() || name.empty()) {
            showPlain(shown.isMixed() ? mixedText() : noneText());
        } else if (context().document.findPrefab(name) != nullptr) {
            showAs(name, toQString(name), context().theme.icon("prefab", &ThemeColors::accent));
        } else {
            showMissing(name);
        }
    }

private:
    [[nodiscard]] std::vector<SearchEntry> search(const QString& typed) const override {
        std::vector<SearchEntry> entries = searchPrefabs(context().document, context().theme, typed);
        if (typed.isEmpty() && (!spec().inRule || entries.empty())) {
            entries.insert(entries.begin(), {.text = noneText()});
        }
        return entries;
    }

    [[nodiscard]] Value valueOf(const std::string& key) const override { return PrefabRef{key}; }

    void visit() override { context().navigator.openPrefab(target()); }
};

class FileEditor final : public ValueEditor {
public:
    explicit FileEditor(Setup setup) : ValueEditor(std::move(setup)) {
        add(path_, 1);
        add(iconButton(context().theme.icon("folder"), "browse", tr("Choose a file"), [this] { browse(); }));
    }

    void display(const ShownValue& shown) override {
        path_->setPlaceholderText(shown.isMixed() ? mixedText() : tr("None"));
        path_->display(shown.isMixed() ? QString() : toQString(heldOr<FilePath>(shown.value).path));
    }

private:
    void take(const QString& text) {
        const QString file = QDir::fromNativeSeparators(text.trimmed());
        set(QDir::isAbsolutePath(file) ? pathInScene(context().document, file) : FilePath{file.toStdString()});
    }

    void browse() {
        QStringList patterns;
        for (const std::string& extension : spec().info.extensions) {
            patterns.append("*." + toQString(extension));
        }
        const QString filters = (patterns.isEmpty() ? QString() : patterns.join(' ') + ";;") + tr("All files (*)");
        const QString start = QDir(pathText(context().document.folder())).filePath(path_->text());
        if (const QString file = QFileDialog::getOpenFileName(this, tr("Choose a File"), start, filters);
            !file.isEmpty()) {
            take(file);
        }
    }

    TextField* path_ = new TextField([this](const QString& text) { take(text); });
};

} // namespace

ValueEditor* makePickerEditor(ValueEditor::Setup setup) {
    if (setup.spec.info.kind == PropertyKind::Object) {
        return new ObjectEditor(std::move(setup));
    }
    if (setup.spec.info.kind == PropertyKind::Prefab) {
        return new PrefabEditor(std::move(setup));
    }
    return new FileEditor(std::move(setup));
}

} // namespace fw
