#include "editor/panels/inspector/script_rows.h"

#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/edits/object_edits.h"
#include "editor/model/scripts/script_source.h"
#include "editor/panels/inspector/project_files.h"
#include "editor/widgets/card.h"
#include "editor/widgets/widgets.h"

#include <QLabel>
#include <QPushButton>

namespace fw {
namespace {

constexpr const char* starterScript = R"(properties = { speed = 1.0 } -- shown in the inspector, copied into self

function init(self)
end

function update(self, dt)
end
)";

bool isEmptyScript(const ComponentData& script) {
    return scriptFileOf(script) == nullptr && (inlineSourceOf(script) == nullptr || inlineSourceOf(script)->empty());
}

bool isSameScript(const ComponentData& one, const ComponentData& other) {
    const auto same = [](const auto* left, const auto* right) {
        return left && right ? *left == *right : left == right;
    };
    return same(scriptFileOf(one), scriptFileOf(other)) && same(inlineSourceOf(one), inlineSourceOf(other));
}

} // namespace

ScriptRows::ScriptRows(const InspectorContext& context, ComponentKey key)
    : context_(context), key_(std::move(key)), open_(pushButton("editScript", {}, [this] { openScript(); })),
      newFile_(pushButton("newScriptFile", tr("New File…"), [this] { createScriptFile(); })),
      error_(noteLabel({}, "error")) {
    open_->setIcon(context.theme.icon("edit"));
    newFile_->setIcon(context.theme.icon("new"));
    newFile_->setToolTip(tr("Start a script in a file of its own, which other objects and scenes can use"));
    error_->setObjectName("scriptError");

    layOutColumn(this, {layOutRow(nullptr, {newFile_, open_}, {6, 2, 6, 3}, 4), error_});
}

void ScriptRows::display(const Inspected& subject) {
    const auto index = static_cast<std::size_t>(key_.indexIn(subject.first()));
    const bool isEmpty = isEmptyScript(subject.first().components[index]);
    open_->setText(isEmpty ? tr("Write Script") : tr("Edit Script"));
    open_->setToolTip(isEmpty ? tr("Start a script that is kept in the scene") : QString());
    newFile_->setVisible(isEmpty && !subject.isLive());
    const FilePath* file = scriptFileOf(subject.first().components[index]);
    runningFile_ = subject.isLive() && file != nullptr ? std::optional(*file) : std::nullopt;
    // The open scene may have another object of that id.
    open_->setVisible(runningFile_ || !subject.isLive() || sceneOfOtherOrigin(context_, subject.first().id).empty());
    const Fields itemsBefore = listItems_;
    if (Fields declared = declaredByAll(subject); declared != declared_ || listItems_ != itemsBefore) {
        makeRows(std::move(declared));
    }
    // Once it runs, `self` holds the same values, and up to date.
    const bool hasSelf = subject.isLive() && !subject.moment->object(subject.serial).fieldsOf(index).empty();
    for (ObjectRow* row : rows_) {
        row->setHidden(hasSelf);
        row->display(subject);
    }
}

void ScriptRows::offerEditors(std::vector<ValueTable::Entry>& fields, const ValueAddress& self) const {
    std::vector<ValueTable::Entry> sorted;
    for (const Field& declared : fields.empty() ? Fields() : declared_) {
        const auto found = std::ranges::find(fields, toQString(declared.name), &ValueTable::Entry::name);
        if (found != fields.end()) {
            sorted.push_back(std::move(*found));
            fields.erase(found);
        } else if (!declared.value.empty()) { // It is nil, as a reference to nothing is.
            sorted.push_back({toQString(declared.name),
                              {},
                              {},
                              ValueAddress{self.object, self.kind, self.component, {declared.name}}});
        }
    }
    fields.insert(fields.begin(), sorted.begin(), sorted.end());
    for (ValueTable::Entry& entry : fields) {
        offerEditor(entry);
    }
}

void ScriptRows::offerEditor(ValueTable::Entry& entry) const {
    const std::string name = entry.name.toStdString();
    if (name.starts_with('[') || isPartial(entry.value)) { // Its key is no name, or an edit would lose the rest.
        return;
    }
    if (const Value* usual = findField(declared_, name); usual != nullptr && !usual->empty()) {
        FieldSpec spec = specOf({name, *usual});
        const Value given = entry.value == Value(Fields()) ? ValueList() : entry.value;
        if (auto converted = asDeclared(*usual, given, spec.item)) {
            entry.value = std::move(*converted);
            entry.spec = std::move(spec);
            return;
        }
    }
    const auto color = Color::fromHex(heldOr<std::string>(entry.value));
    if (const PropertyKind kind = scriptValueSpec({}, color ? *color : entry.value).info.kind;
        kind != PropertyKind::Fields) {
        entry.value = color ? *color : entry.value;
        entry.spec = fieldSpec(name, kind, {});
    }
}

FieldSpec ScriptRows::specOf(const Field& declared) const {
    const Value* item = findField(listItems_, declared.name);
    FieldSpec spec = scriptValueSpec(declared.name, declared.value, item != nullptr ? *item : Value());
    spec.info.help = declared.value.empty() ? "The script does not declare this. Reset it to drop it."
                                            : "Declared by the script, and copied into self";
    return spec;
}

Fields ScriptRows::declaredByAll(const Inspected& subject) {
    const auto scriptOf = [&](const SceneObject* it) -> const ComponentData& {
        return it->components[static_cast<std::size_t>(key_.indexIn(*it))];
    };
    const ComponentData& script = scriptOf(subject.objects.front());
    alike_ = (alike_ || !subject.continues) && std::ranges::all_of(subject.objects, [&](const SceneObject* it) {
                 return isSameScript(script, scriptOf(it));
             });
    const auto info = context_.scripts.describe(script);
    const std::string faulty = info ? std::string() : info.error().file;
    const bool inModule =
        faulty.ends_with(".lua") && (scriptFileOf(script) == nullptr || scriptFileOf(script)->path != faulty);
    errorLine_ = info || inModule ? 0 : info.error().line;
    error_->setVisible(!alike_ || (!info && !subject.isLive()));
    setRole(*error_, alike_ ? "error" : "dim");
    if (!alike_) {
        error_->setText(tr("The selected objects have different scripts."));
        return {};
    }
    if (!info) {
        const QString message = toQString(inModule ? info.error().text() : info.error().message);
        error_->setText(errorLine_ > 0 ? tr("Line %1: %2").arg(errorLine_).arg(message) : message);
    }
    listItems_ = info ? info->listItems : Fields();
    Fields declared = info ? info->properties : Fields();
    for (const Field& given : heldOr<Fields>(PropertyAddress{key_, "properties"}.read(subject.first(), {}))) {
        if (findField(declared, given.name) == nullptr) {
            declared.push_back({given.name, {}});
        }
    }
    constexpr std::size_t mostRows = 200;
    declared.resize(std::min(declared.size(), mostRows));
    return declared;
}

void ScriptRows::makeRows(Fields declared) {
    discardRows(rows_);
    declared_ = std::move(declared);
    for (const Field& property : declared_) {
        rows_.push_back(new ObjectRow(context_, specOf(property), {key_, "properties", property.name}));
        layout()->addWidget(rows_.back());
    }
}

void ScriptRows::createScriptFile() {
    const auto file = askForNewScript(context_, *window(), starterScript);
    if (!file) {
        return;
    }
    const std::vector<ObjectId> ids = editableSelection(context_);
    const QString text = tr("Set script of %1").arg(objectsText(context_.document, ids));
    context_.notices.report(context_.document.change(text, ids, [&](SceneObject& it) {
        PropertyAddress{key_, "file"}.write(it, *file);
    }));
    context_.navigator.revealScript({.file = *file});
}

void ScriptRows::openScript() {
    if (runningFile_) {
        context_.navigator.revealScript({.file = *runningFile_});
        return;
    }
    SceneDocument& document = context_.document;
    const ObjectId id = context_.selection.current();
    PropertyPlace owner =
        document.node(id) != nullptr ? PropertyPlace{document.scope(), id} : authoredPlaceOf(document, id);
    const auto object = objectIn(document, owner.prefab, owner.object);
    owner.component = object ? key_.indexIn(*object) : -1;
    if (!object || owner.component < 0) {
        context_.notices.showStatus(tr("The scene no longer has this script."));
        return;
    }
    const ComponentData& script = object->components[static_cast<std::size_t>(owner.component)];
    if (isEmptyScript(script)) {
        const PropertyPlace home = whereSourceIsWritten(document, owner);
        const QString text = tr("Write script of %1").arg(toQString(object->displayName()));
        context_.notices.report(stepIn(document, text, home.prefab, [&] {
            return document.change(text, {home.object}, [&](SceneObject& it) {
                PropertyAddress{key_, "source"}.write(it, starterScript);
            });
        }));
    }
    const FilePath* file = scriptFileOf(script);
    context_.navigator.revealScript({.file = file != nullptr ? *file : FilePath{}, .owner = owner, .line = errorLine_});
}

AliasRows::AliasRows(const InspectorContext& context, ComponentKey key) : context_(context), key_(std::move(key)) {
    setObjectName("aliases");
    layOutColumn(this, {subheading(tr("Aliases for names in the script"))});
    hide();
}

void AliasRows::display(const Inspected& subject) {
    constexpr std::size_t mostRows = 200;
    std::vector<std::pair<std::string, PropertyKind>> aliases;
    const ComponentData& script = subject.first().components[static_cast<std::size_t>(key_.indexIn(subject.first()))];
    for (const Field& alias : scriptFieldsOf(script, "aliases")) {
        if (subject.selected == 1 && aliases.size() < mostRows) {
            aliases.emplace_back(alias.name, alias.value.as<PrefabRef>() ? PropertyKind::Prefab : PropertyKind::Object);
        }
    }
    if (aliases != aliases_) {
        discardRows(rows_);
        aliases_ = std::move(aliases);
        for (const auto& [name, kind] : aliases_) {
            FieldSpec spec = fieldSpec(name, kind, {},
                                       kind == PropertyKind::Prefab ? "What world.spawn takes this name for"
                                                                    : "What world.find takes this id for");
            spec.label = '"' + toQString(name) + '"';
            rows_.push_back(new ObjectRow(context_, std::move(spec), {key_, "aliases", name}));
            layout()->addWidget(rows_.back());
        }
    }
    for (ObjectRow* row : rows_) {
        row->display(subject);
    }
    setVisible(!rows_.empty());
}

} // namespace fw
