#include "core/scene/references.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/edits/drag_and_drop.h"
#include "editor/model/edits/file_edits.h"
#include "editor/model/navigation/offered_prefabs.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/panels/inspector/project_files.h"
#include "editor/panels/inspector/value_editor.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/widgets.h"

#include <QDropEvent>
#include <QMimeData>

namespace fw {
namespace {

/// What the object and prefab pickers share.
class ReferenceEditor : public ValueEditor {
public:
    ReferenceEditor(Setup setup, const QString& visitText) : ValueEditor(std::move(setup)) {
        setAcceptDrops(true);
        visit_ = iconButton(context().theme.icon("forward"), "visit", visitText, [this] { visit(); });
        add(button_, 1);
        add(visit_);
        connect(button_, &QPushButton::clicked, this, [this] {
            openSearchPopup(
                *button_, [this](const QString& typed) { return search(typed); },
                [this](const std::string& key) { choose(key); });
        });
    }

    void setReadOnly(bool readOnly) override { button_->setEnabled(!readOnly); }

    void display(const ShownValue& shown) final {
        running_ = shown.running;
        shown.isMixed() ? showPlain(mixedText()) : showValue(shown.value);
    }

protected:
    virtual void showValue(const Value& value) = 0;
    [[nodiscard]] virtual std::vector<SearchEntry> search(const QString& typed) const = 0;
    virtual void choose(const std::string& key) = 0;
    virtual void visit() = 0;
    [[nodiscard]] virtual std::optional<std::string> draggedKey(const QMimeData& dragged) const = 0;

    void dragEnterEvent(QDragEnterEvent* event) override {
        if (button_->isEnabled() && draggedKey(*event->mimeData())) {
            acceptAsCopy(*event);
        }
    }
    void dropEvent(QDropEvent* event) override {
        if (const auto key = draggedKey(*event->mimeData())) {
            acceptAsCopy(*event);
            choose(*key);
        }
    }

    /// Null unless the value is a run's.
    [[nodiscard]] const Moment* moment() const { return running_ ? context().session.moment() : nullptr; }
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
    bool running_ = false;
    PickerButton* button_ = new PickerButton(context().theme);
    QToolButton* visit_ = nullptr;
    std::string target_;
};

class ObjectEditor final : public ReferenceEditor {
public:
    explicit ObjectEditor(Setup setup) : ReferenceEditor(std::move(setup), tr("Select this object")) {}

private:
    void showValue(const Value& value) override {
        const ObjectId id = heldOr<ObjectRef>(value).id;
        const Serial serial = moment() != nullptr ? moment()->find(id) : noObject;
        if (id.empty()) {
            showPlain(noneText());
        } else if (serial != noObject) {
            const ObjectInfo& info = moment()->info(serial);
            showAs(id, toQString(info.name), runningObjectIcon(context().theme, info));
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

    [[nodiscard]] std::vector<SearchEntry> search(const QString& typed) const override {
        std::vector<SearchEntry> entries = moment() != nullptr
                                               ? searchObjects(*moment(), context().theme, typed)
                                               : searchObjects(context().document, context().theme, typed);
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
        if (!typed.isEmpty() && moment() == nullptr &&
            referredObject(context().document, typed.toStdString()) == nullptr) {
            entries.push_back({.text = tr("Use the id “%1”").arg(typed),
                               .toolTip = tr("For an object that is spawned later, such as Coin#1"),
                               .key = typed.toStdString()});
        }
        return entries;
    }

    void choose(const std::string& key) override { set(ObjectRef{key}); }

    [[nodiscard]] std::optional<std::string> draggedKey(const QMimeData& dragged) const override {
        return dragged.hasFormat(objectIdMimeType) ? std::optional(dragged.data(objectIdMimeType).toStdString())
                                                   : std::nullopt;
    }

    void visit() override {
        const SceneDocument& document = context().document;
        context().navigator.revealProperty(
            {.prefab = document.node(target()) != nullptr ? document.scope() : std::string(), .object = target()});
    }
};

/// A key is a prefab's name or, since no name has a `/`, the full path of its file.
class PrefabEditor final : public ReferenceEditor {
public:
    explicit PrefabEditor(Setup setup) : ReferenceEditor(std::move(setup), tr("Edit this prefab")) {}

private:
    void showValue(const Value& value) override {
        const std::string name = heldOr<PrefabRef>(value).name;
        if (name.empty()) {
            showPlain(noneText());
        } else if (const Prefab* prefab =
                       moment() != nullptr ? moment()->findPrefab(name) : context().document.findPrefab(name)) {
            showAs(name, toQString(name), prefabIcon(context().theme, *prefab));
        } else if (moment() != nullptr) {
            showPlain(toQString(name)); // It may be a later scene's, or a trace's.
        } else {
            showMissing(name);
        }
    }

    [[nodiscard]] std::vector<SearchEntry> search(const QString& typed) const override {
        std::vector<SearchEntry> entries =
            searchPrefabs(prefabsAt(moment(), context().document), context().theme, typed);
        const auto isFurtherPrefab = [this](const std::filesystem::path& file, ProjectFileKind kind) {
            return kind == ProjectFileKind::Prefab && moment() == nullptr &&
                   prefabKeptIn(context().document, pathText(file)) == nullptr;
        };
        std::ranges::move(searchProjectFiles(context(), typed, isFurtherPrefab), std::back_inserter(entries));
        if (typed.isEmpty() && (!spec().inRule || entries.empty())) {
            entries.insert(entries.begin(), {.text = noneText()});
        }
        return entries;
    }

    void choose(const std::string& key) override {
        if (key.find('/') == std::string::npos) {
            set(PrefabRef{key});
            return;
        }
        // As a gesture, adding the prefab and naming it are one undo step.
        follow(Gesture::Began);
        const auto name = addPrefabFile(context().document, toQString(key));
        name ? set(PrefabRef{*name}) : refuse(toQString(name.error().text()));
        follow(Gesture::Committed);
    }

    [[nodiscard]] std::optional<std::string> draggedKey(const QMimeData& dragged) const override {
        const QStringList files =
            moment() == nullptr ? draggedFiles(dragged, {ProjectFileKind::Prefab}) : QStringList();
        return files.size() == 1 ? files.front().toStdString() : draggedPrefab(dragged);
    }

    void visit() override { context().navigator.openPrefab(target()); }
};

} // namespace

ValueEditor* makePickerEditor(ValueEditor::Setup setup) {
    if (setup.spec.info.kind == PropertyKind::Object) {
        return new ObjectEditor(std::move(setup));
    }
    return new PrefabEditor(std::move(setup));
}

} // namespace fw
